package dev.procession.engine.chain.codec;

import dev.procession.api.chain.Codec;
import dev.procession.api.chain.Message;
import java.util.List;

/** What mappers and classifiers can make of a message that is flawed: each rule that works runs. */
public final class PartialMapping {
  private PartialMapping() {}

  /** Takes the codecs in their order towards the host, and passes over those of other kinds. */
  public static Message of(List<Codec> codecs, Message flawed) {
    Message message = flawed;
    for (Codec codec : codecs) {
      if (codec instanceof MapperCodec mapper) {
        message = apply(mapper.firstInbound(), message);
        message = apply(mapper.inboundOf(message.text("type")), message);
        message = apply(mapper.lastInbound(), message);
      } else if (codec instanceof ClassifierCodec classifier) {
        message = classify(classifier, message);
      }
    }
    return message;
  }

  private static Message classify(ClassifierCodec classifier, Message message) {
    try {
      String type = classifier.typeOf(message);
      return type == null ? message : FieldPath.TYPE.write(message, type);
    } catch (StackOverflowError longTextForItsPattern) {
      // That may be why it was rejected, and it must still be stored.
      return message;
    }
  }

  private static Message apply(Mapping mapping, Message flawed) {
    Message message = flawed;
    for (Mapping.Rule rule : mapping.rules()) {
      try {
        message = rule.change().apply(message);
      } catch (RuntimeException flaw) {
        // Its target is unknown: a value that is not translated is not the one meant.
        message = rule.isInPlace() ? rule.target().write(message, null) : message;
      }
    }
    return message;
  }
}
