package dev.procession.engine.model.rule;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import dev.procession.engine.kpi.Share;
import dev.procession.engine.language.syntax.Place;
import dev.procession.engine.language.syntax.Source;
import dev.procession.engine.model.yaml.Yaml;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The text of an alert: words, expressions in braces, and doubled braces for braces. */
record AlertText(List<Formula> parts, ZoneId zone) {
  private static final int MAX_LENGTH = 2_000;
  private static final Pattern PART = Pattern.compile("\\{\\{|}}|\\{([^{}]*+)}|[^{}]++");

  static AlertText read(Yaml source, String path, ModelScope scope, ZoneId zone) {
    String text = source.text("the alert's message").stripTrailing();
    if (text.length() > MAX_LENGTH) {
      throw source.error(
          "Expected at most " + MAX_LENGTH + " characters, but found " + text.length());
    }
    List<Formula> parts = new ArrayList<>();
    Matcher part = PART.matcher(text);
    for (int at = 0; at < text.length(); at = part.end()) {
      if (!part.region(at, text.length()).lookingAt()) {
        Place place = placeOf(text, at);
        throw source.errorAt(
            place.line(),
            place.column(),
            "Expected an expression in braces, or a doubled brace, but found a lone "
                + text.charAt(at));
      }
      if (part.group(1) != null) {
        Source expression = new Source(part.group(1), placeOf(text, at + 1));
        parts.add(Formula.within(source, expression, path, scope));
      } else {
        boolean brace = "{}".indexOf(text.charAt(at)) >= 0;
        parts.add(Formula.text(brace ? text.substring(at, at + 1) : part.group()));
      }
    }
    return new AlertText(parts, zone);
  }

  private static Place placeOf(String text, int index) {
    int line = 1 + CharMatcher.is('\n').countIn(text.substring(0, index));
    int lineStart = text.lastIndexOf('\n', index - 1) + 1;
    return new Place("", line, 1 + text.codePointCount(lineStart, index));
  }

  String text(InstanceFrame frame) {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < parts.size() && text.length() <= MAX_LENGTH; i++) {
      text.append(shown(parts.get(i).value(frame)));
    }
    if (text.length() <= MAX_LENGTH) {
      return text.toString();
    }
    boolean splitsPair = Character.isLowSurrogate(text.charAt(MAX_LENGTH - 3));
    return Ascii.truncate(text, MAX_LENGTH - (splitsPair ? 1 : 0), "...");
  }

  private String shown(@Nullable Object value) {
    return value instanceof Instant time
        ? DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(time.atZone(zone))
        : Share.text(value);
  }
}
