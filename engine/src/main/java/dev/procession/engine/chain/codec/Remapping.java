package dev.procession.engine.chain.codec;

import static dev.procession.engine.chain.codec.FieldPath.TYPE;

import dev.procession.api.chain.Codec;
import dev.procession.api.chain.Message;
import dev.procession.engine.chain.codec.Mapping.Rule;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Takes a mended message once more through the mappers and classifiers that it had passed before it
 * was rejected. They cannot simply run again, since they have moved some fields away and translated
 * others in place. So a rule runs again only where its result may differ:
 *
 * <pre>
 * rule                                  stored         mended             result
 * copyFrom metadata.time: payload.at    at: "soon"     at: "2026-…"       runs: its source changed
 * mapFrom metadata.subject: payload.no  no is gone     no is gone         the subject stays
 * lookup payload.status, N to Placed    "Placed"       "Placed"           not translated twice
 * </pre>
 *
 * <p>Metadata that the operator has changed stays as they wrote it. For one thread.
 */
public final class Remapping {
  private final Message stored;
  private final Message mended;
  private final List<Rule> allRules;
  private final Set<FieldPath> written = new HashSet<>();
  private Message message;

  private Remapping(List<Codec> codecs, Message stored, Message mended) {
    this.stored = stored;
    this.mended = mended;
    message = mended;
    allRules =
        codecs.stream()
            .filter(MapperCodec.class::isInstance)
            .map(MapperCodec.class::cast)
            .flatMap(
                mapper ->
                    Stream.of(
                        mapper.firstInbound(),
                        mapper.inboundOf(stored.text("type")),
                        mapper.lastInbound()))
            .flatMap(mapping -> mapping.rules().stream())
            .toList();
  }

  /** Whether this class knows all that the codec does to a message. */
  public static boolean canRepeat(Codec codec) {
    return codec instanceof MapperCodec
        || codec instanceof ClassifierCodec
        || codec instanceof DiagnosticCodec;
  }

  /**
   * The message to send on, or null if a mapper drops it.
   *
   * @param codecs in the order in which the stored message passed them
   */
  public static @Nullable Message of(List<Codec> codecs, Message stored, Message mended) {
    Remapping remapping = new Remapping(codecs, stored, mended);
    for (Codec codec : codecs) {
      if (codec instanceof ClassifierCodec classifier) {
        remapping.classify(classifier);
      } else if (codec instanceof MapperCodec mapper && !remapping.map(mapper)) {
        return null;
      }
    }
    return remapping.message;
  }

  private void classify(ClassifierCodec classifier) {
    String type = classifier.typeOf(message);
    if (type != null
        && !isSetByOperator(TYPE)
        && !(TYPE.isIn(message) && type.equals(classifier.typeOf(stored)))) {
      message = TYPE.write(message, type);
      written.add(TYPE);
    }
  }

  /** Returns whether the message goes on. */
  private boolean map(MapperCodec mapper) {
    run(mapper.firstInbound(), false);
    Mapping before = mapper.inboundOf(stored.text("type"));
    Mapping own = mapper.inboundOf(message.text("type"));
    boolean isAnotherType = !own.equals(before);
    if (isAnotherType) {
      before.rules().forEach(this::undo);
    }
    if (Stream.of(mapper.firstInbound(), own, mapper.lastInbound()).anyMatch(Mapping::drops)) {
      return false;
    }
    run(own, isAnotherType);
    run(mapper.lastInbound(), false);
    return true;
  }

  /** Removes metadata that a rule of the message's former type made, such as {@code ends}. */
  private void undo(Rule rule) {
    FieldPath target = rule.target();
    if (!target.inPayload()
        && !target.equals(TYPE)
        && !isSetByOperator(target)
        && !written.contains(target)
        && !rule.isInPlace()
        && hasSources(rule)) {
      message = target.write(message, null);
    }
  }

  private void run(Mapping mapping, boolean firstTime) {
    for (Rule rule : mapping.rules()) {
      FieldPath target = rule.target();
      if (isSetByOperator(target)) {
        continue;
      }
      if ((rule.optional() || hasSources(rule)) && isOutdated(rule)) {
        message = target.write(message, null);
      }
      boolean runs =
          target.isIn(message)
              ? hasSources(rule) && (firstTime || shouldOverwrite(rule))
              : firstTime || rule.optional() || hasSources(rule);
      if (runs) {
        message = rule.change().apply(message);
        written.add(target);
      }
    }
  }

  /** Whether metadata was made of a value that the operator has taken out of the body. */
  private boolean isOutdated(Rule rule) {
    return !rule.target().inPayload()
        && !written.contains(rule.target())
        && rule.sources().stream()
            .anyMatch(source -> source.read(stored) != null && source.read(mended) == null);
  }

  /** Whether a rule is to write over the value that its target has. */
  private boolean shouldOverwrite(Rule rule) {
    FieldPath target = rule.target();
    if (rule.action().equals(Mapping.DEFAULT_VALUE)) {
      return target.read(message) == null;
    } else if (written.contains(target)) {
      return true;
    } else if (rule.sources().isEmpty()
        ? hasChanged(target)
        : rule.sources().stream().anyMatch(this::hasChanged)) {
      return true;
    } else if (target.inPayload()) {
      return false;
    }
    // The sources are unchanged. Running again is harmless for the rules below, and picks up a
    // correction of connectivity.yaml.
    return rule.isInPlace()
        ? rule.action().equals(Mapping.PARSE_TIME) && !isParsed(target.read(message))
        : isMadeOfUnalteredFields(target);
  }

  private boolean isMadeOfUnalteredFields(FieldPath target) {
    return allRules.stream()
        .filter(rule -> rule.target().equals(target))
        .flatMap(rule -> rule.sources().stream())
        .filter(source -> !source.equals(target))
        .noneMatch(source -> allRules.stream().anyMatch(rule -> rule.alters(source)));
  }

  private static boolean isParsed(@Nullable Object time) {
    try {
      Instant.parse(String.valueOf(time));
      return true;
    } catch (DateTimeParseException e) {
      return false;
    }
  }

  private boolean hasSources(Rule rule) {
    return rule.sources().stream().allMatch(source -> source.isIn(message));
  }

  private boolean hasChanged(FieldPath field) {
    return !Objects.equals(field.read(message), field.read(stored));
  }

  private boolean isSetByOperator(FieldPath field) {
    return !field.inPayload() && !Objects.equals(field.read(mended), field.read(stored));
  }
}
