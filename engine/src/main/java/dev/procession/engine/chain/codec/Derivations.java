package dev.procession.engine.chain.codec;

import static dev.procession.engine.event.RejectionReasons.expected;
import static dev.procession.engine.event.RejectionReasons.quoted;

import dev.procession.api.chain.Message;
import dev.procession.api.chain.Settings;
import dev.procession.engine.logfile.time.TimeFormat;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The mapper's actions that compute a value from other fields. */
final class Derivations {
  private static final Pattern PLACEHOLDER = Pattern.compile("\\{([^{}]*)}");

  /**
   * How one value is made.
   *
   * @param sources the fields that it reads
   * @param needs the sources that must be in the message
   * @param value gives null where there is nothing to set
   */
  record Derivation(
      List<FieldPath> sources, List<FieldPath> needs, Function<Message, @Nullable Object> value) {
    Derivation(List<FieldPath> needs, Function<Message, @Nullable Object> value) {
      this(needs, needs, value);
    }
  }

  private Derivations() {}

  static Derivation copy(RuleEntry rule) {
    FieldPath from = FieldPath.of(rule.value());
    return new Derivation(List.of(from), from::read);
  }

  static Derivation compose(RuleEntry rule) {
    if (!(rule.value() instanceof String template) || !PLACEHOLDER.matcher(template).find()) {
      throw expected(
          "text in quotes such as \"{payload.shop}-{payload.order}\" for " + rule.key(),
          quoted(rule.value()));
    }
    List<String> literals = List.of(PLACEHOLDER.split(template, -1));
    List<FieldPath> fields = new ArrayList<>();
    for (Matcher field = PLACEHOLDER.matcher(template); field.find(); ) {
      fields.add(FieldPath.of(field.group(1)));
    }
    return new Derivation(
        fields,
        message -> {
          StringBuilder text = new StringBuilder(literals.get(0));
          for (int i = 0; i < fields.size(); i++) {
            String value = fields.get(i).readText(message);
            text.append(value == null ? "" : value).append(literals.get(i + 1));
          }
          return text.toString();
        });
  }

  static Derivation lookup(RuleEntry rule) {
    Settings settings = rule.settings().withKeys("from", "values", "otherwise");
    FieldPath from = FieldPath.of(settings.text("from", rule.key()));
    Map<String, ?> values = settings.section("values").values();
    Object otherwise = settings.values().get("otherwise");
    if (values.isEmpty()) {
      throw expected("'values' to look " + from + " up in", "none");
    }
    return new Derivation(
        List.of(from),
        otherwise == null ? List.of(from) : List.of(),
        message -> {
          String key = from.readText(message);
          Object value = key == null ? null : values.get(String.valueOf(from.read(message)));
          value = value == null && key != null ? values.get(key.strip()) : value;
          if (value == null && otherwise == null && key != null) {
            throw expected(
                from + " to be one of " + quoted(String.join(", ", values.keySet())), quoted(key));
          }
          return value == null ? otherwise : value;
        });
  }

  static Derivation parseTime(RuleEntry rule) {
    Settings settings =
        rule.value() instanceof String path && !path.isEmpty()
            ? new Settings(Map.of("from", path))
            : rule.settings().withKeys("from", "format", "zone");
    FieldPath from = FieldPath.of(settings.text("from", rule.key()));
    String spelling = settings.text("format", "");
    TimeFormat format = spelling.isEmpty() ? TimeFormat.common() : TimeFormat.of(spelling);
    ZoneId zone = zone(settings.text("zone", "UTC"));
    return new Derivation(
        List.of(from),
        message -> {
          String text = from.readText(message);
          try {
            return text == null || text.isBlank() ? null : format.read(text.strip(), zone);
          } catch (DateTimeException | ArithmeticException e) {
            throw spelling.isEmpty()
                ? expected(from + " to be a time", quoted(text) + "; give parseTime its 'format'")
                : expected(from + " to be a time in the format '" + spelling + "'", quoted(text));
          }
        });
  }

  private static ZoneId zone(String name) {
    try {
      return ZoneId.of(name.strip());
    } catch (DateTimeException e) {
      throw expected("a zone such as Europe/Berlin or +01:00", quoted(name));
    }
  }
}
