package dev.procession.engine.language.builtin;

import com.google.common.base.Strings;
import dev.procession.engine.language.value.EvaluationException;
import dev.procession.engine.language.value.Meter;
import dev.procession.engine.language.value.Sequence;
import dev.procession.engine.language.value.TextForm;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/**
 * The string methods that take a regular expression. The meter counts each character read, which
 * bounds backtracking.
 */
final class Regexes {
  private static final int MAX_LENGTH = 2000;

  private Regexes() {}

  static boolean matches(Arguments it) {
    return with(it, Matcher::matches);
  }

  static Sequence search(Arguments it) {
    return with(
        it,
        matcher ->
            new Sequence(
                StringMethods.STRINGS,
                matcher.results().map(match -> it.newString(match.group())).toList()));
  }

  /** The groups of the first match. */
  static Sequence groupSearch(Arguments it) {
    return with(
        it,
        matcher -> {
          Sequence groups = new Sequence(StringMethods.STRINGS);
          if (matcher.find()) {
            for (int group = 1; group <= matcher.groupCount(); group++) {
              groups.parts().add(it.newString(Strings.nullToEmpty(matcher.group(group))));
            }
          }
          return groups;
        });
  }

  static String replace(Arguments it) {
    return with(
        it,
        matcher -> {
          StringBuilder result = new StringBuilder();
          while (matcher.find()) {
            matcher.appendReplacement(result, it.string(2));
            if (result.length() > Meter.MAX_STRING) {
              it.meter().allocateString(result.length());
            }
          }
          return it.newString(matcher.appendTail(result).toString());
        });
  }

  private static <T> T with(Arguments it, Function<Matcher, T> use) {
    String regex = it.string(1);
    if (regex.length() > MAX_LENGTH) {
      throw EvaluationException.limit(MAX_LENGTH, "characters in a regular expression");
    }
    it.meter().spend(regex.length());
    try {
      return use.apply(Pattern.compile(regex).matcher(new Metered(it.string(0), it.meter())));
    } catch (PatternSyntaxException e) {
      throw EvaluationException.argument(
          "a regular expression", TextForm.brief(regex) + ": " + e.getDescription());
    } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
      throw EvaluationException.argument(
          "a replacement whose $ names a group", TextForm.brief(it.get(2)));
    } catch (StackOverflowError e) {
      // The JDK recurses once for each repetition of a group.
      throw EvaluationException.argument(
          "fewer repetitions of a group", "too many for " + TextForm.brief(regex));
    }
  }

  private record Metered(String text, Meter meter) implements CharSequence {
    @Override
    public int length() {
      return text.length();
    }

    @Override
    public char charAt(int index) {
      meter.spend(1);
      return text.charAt(index);
    }

    @Override
    public CharSequence subSequence(int start, int end) {
      return text.substring(start, end);
    }

    @Override
    public String toString() {
      return text;
    }
  }
}
