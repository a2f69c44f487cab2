package dev.procession.engine.chain.codec;

import static dev.procession.engine.event.RejectionReasons.expected;
import static dev.procession.engine.event.RejectionReasons.quoted;

import dev.procession.api.chain.Codec;
import dev.procession.api.chain.Message;
import dev.procession.api.chain.Output;
import dev.procession.api.chain.Setup;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** Gives a message on its way to the host the type of the first rule that it meets. */
public final class ClassifierCodec extends Codec {
  private static final String REGEX = "regex:";

  private record Rule(String type, List<Predicate<Message>> conditions) {}

  private final List<Rule> rules = new ArrayList<>();

  public ClassifierCodec(Setup setup) {
    super(setup);
    Object written = setup.settings().withKeys("rules").values().get("rules");
    String catchAll = null;
    for (RuleEntry type : RuleEntry.allOf("rules", written)) {
      if (catchAll != null) {
        throw expected(
            "'" + catchAll + "' to be the last rule, since it has no conditions",
            quoted(type.key()) + " after it");
      }
      rules.add(
          new Rule(type.key(), type.entries().stream().map(ClassifierCodec::condition).toList()));
      catchAll = type.entries().isEmpty() ? type.key() : null;
    }
    if (rules.isEmpty()) {
      throw expected("a list of types under 'rules'", "none");
    }
  }

  private static Predicate<Message> condition(RuleEntry entry) {
    boolean regex = entry.key().startsWith(REGEX);
    FieldPath path = FieldPath.of(entry.key().substring(regex ? REGEX.length() : 0));
    String wanted = entry.text();
    if (wanted.isEmpty()) {
      return message -> path.read(message) != null;
    }
    Predicate<String> test = regex ? pattern(wanted).asMatchPredicate() : wanted::equals;
    return message -> {
      Object value = path.read(message);
      return value != null
          && !(value instanceof Map || value instanceof List)
          && (test.test(value.toString())
              || (value instanceof Number && test.test(JsonValues.textOf(value))));
    };
  }

  private static Pattern pattern(String regex) {
    try {
      return Pattern.compile(regex);
    } catch (PatternSyntaxException e) {
      throw expected("a regular expression", quoted(regex) + ": " + e.getDescription());
    }
  }

  @Override
  protected void towardsHost(Message message, Output out) {
    String type = typeOf(message);
    out.accept(type == null ? message : message.with("type", type));
  }

  /** The type of the first rule that a message meets, or null. */
  @Nullable String typeOf(Message message) {
    for (Rule rule : rules) {
      if (rule.conditions().stream().allMatch(condition -> condition.test(message))) {
        return rule.type();
      }
    }
    return null;
  }
}
