package dev.procession.engine.chain.codec;

import dev.procession.api.chain.Codec;
import dev.procession.api.chain.Message;
import java.util.List;

/** Maps and classifies an invalid message as far as possible: a rule that fails is skipped. */
public final class PartialMapping {
  private PartialMapping() {}

  /** Takes the codecs in their order towards the host, and passes over those of other kinds. */
  public static Message of(List<Codec> codecs, Message invalid) {
    Message message = invalid;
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
      // The overflow may be why the message was rejected, and the message must still be stored.
      return message;
    }
  }

  private static Message apply(Mapping mapping, Message invalid) {
    Message message = invalid;
    for (Mapping.Rule rule : mapping.rules()) {
      try {
        message = rule.change().apply(message);
      } catch (RuntimeException failed) {
        // A rule that failed to translate a value in place leaves a wrong value, so remove it.
        message = rule.isInPlace() ? rule.target().write(message, null) : message;
      }
    }
    return message;
  }
}
