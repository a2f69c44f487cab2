package dev.procession.engine.language.builtin;

import static dev.procession.engine.language.value.Type.BOOLEAN;
import static dev.procession.engine.language.value.Type.DECIMAL;
import static dev.procession.engine.language.value.Type.FLOAT;
import static dev.procession.engine.language.value.Type.INTEGER;
import static dev.procession.engine.language.value.Type.STRING;

import com.google.common.base.CharMatcher;
import com.google.common.base.Joiner;
import com.google.common.base.Splitter;
import dev.procession.engine.language.value.EvaluationException;
import dev.procession.engine.language.value.Sequence;
import dev.procession.engine.language.value.TextReader;
import dev.procession.engine.language.value.Type;
import dev.procession.engine.language.value.Values;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The methods of strings. Positions and lengths count Unicode characters. */
final class StringMethods {
  static final Type STRINGS = Type.sequence(STRING);

  private static final Pattern LEADING_INTEGER = Pattern.compile("\\s*+([+-]?\\d++)");
  private static final Pattern LEADING_REAL =
      Pattern.compile(
          "\\s*+([+-]?(?:Infinity|NaN|(?:\\d++\\.?\\d*+|\\.\\d++)(?:[eE][+-]?\\d++)?))");

  private StringMethods() {}

  static void addTo(Methods methods) {
    List<Type> one = List.of(STRING);
    List<Type> two = List.of(STRING, STRING);
    methods.add("length", INTEGER, it -> length(it.string(0)));
    methods.add("intern", STRING, it -> it.get(0));
    methods.add("toUpper", STRING, it -> it.newString(it.string(0).toUpperCase(Locale.ROOT)));
    methods.add("toLower", STRING, it -> it.newString(it.string(0).toLowerCase(Locale.ROOT)));
    methods.add("ltrim", STRING, it -> it.newString(it.string(0).stripLeading()));
    methods.add("rtrim", STRING, it -> it.newString(it.string(0).stripTrailing()));
    methods.add("trim", STRING, it -> it.newString(it.string(0).strip()));
    methods.add("contains", one, BOOLEAN, it -> find(it, 0) >= 0);
    methods.add("startsWith", one, BOOLEAN, it -> it.string(0).startsWith(it.string(1)));
    methods.add("endsWith", one, BOOLEAN, it -> it.string(0).endsWith(it.string(1)));
    methods.add("find", one, INTEGER, it -> find(it, 0));
    methods.add("findFrom", List.of(STRING, INTEGER), INTEGER, it -> find(it, it.integer(2)));
    methods.add(
        "rfind",
        one,
        INTEGER,
        it -> position(it.string(0), textToSearch(it, 0, 1).lastIndexOf(it.string(1))));
    methods.add("substring", List.of(INTEGER, INTEGER), STRING, it -> substring(it, it.integer(2)));
    methods.add(
        "substringFrom", List.of(INTEGER), STRING, it -> substring(it, length(it.string(0))));
    methods.add("replaceAll", two, STRING, StringMethods::replaceAll);
    methods.add(
        "join",
        List.of(STRINGS),
        STRING,
        it -> join(it, it.string(0), ((Sequence) it.get(1)).parts()));
    methods.add("split", one, STRINGS, StringMethods::split);
    methods.add("tokenize", one, STRINGS, StringMethods::tokenize);
    methods.add("matches", one, BOOLEAN, Regexes::matches);
    methods.add("search", one, STRINGS, Regexes::search);
    methods.add("groupSearch", one, STRINGS, Regexes::groupSearch);
    methods.add("replace", two, STRING, Regexes::replace);
    methods.add("toBoolean", BOOLEAN, it -> it.string(0).equalsIgnoreCase("true"));
    methods.add("toInteger", INTEGER, it -> leading(it, LEADING_INTEGER, INTEGER));
    methods.add("toFloat", FLOAT, it -> leading(it, LEADING_REAL, FLOAT));
    methods.add("toDecimal", DECIMAL, it -> leading(it, LEADING_REAL, DECIMAL));
  }

  private static long length(String text) {
    return text.codePointCount(0, text.length());
  }

  private static int offset(String text, long position) {
    return length(text) == text.length()
        ? (int) position
        : text.offsetByCodePoints(0, (int) position);
  }

  private static long position(String text, int offset) {
    return offset < 0 ? -1 : text.codePointCount(0, offset);
  }

  /** The string to search in. The meter is charged for the worst case of the search. */
  private static String textToSearch(Arguments it, int text, int needle) {
    it.meter().scan((long) it.string(text).length() * it.string(needle).length() / 8);
    return (String) it.get(text);
  }

  private static long find(Arguments it, long from) {
    String text = textToSearch(it, 0, 1);
    if (from < 0) {
      throw EvaluationException.expected(
          "IndexOutOfBoundsException", "a position of 0 or more", from);
    }
    return from > length(text)
        ? -1
        : position(text, text.indexOf(it.string(1), offset(text, from)));
  }

  /** A negative position counts from the end. */
  private static String substring(Arguments it, long end) {
    String text = it.string(0);
    long length = length(text);
    long from = it.integer(1) < 0 ? it.integer(1) + length : it.integer(1);
    long to = end < 0 ? end + length : end;
    if (from < 0 || to > length || from > to) {
      throw EvaluationException.expected(
          "IndexOutOfBoundsException",
          "positions in order within " + length + " characters",
          it.integer(1) + " and " + end);
    }
    return it.newString(text.substring(offset(text, from), offset(text, to)));
  }

  private static String replaceAll(Arguments it) {
    if (it.string(1).isEmpty()) {
      return it.string(0);
    }
    return join(
        it, it.string(2), pieces(it, Splitter.on(it.string(1)), textToSearch(it, 0, 1)).parts());
  }

  private static String join(Arguments it, String separator, List<@Nullable Object> parts) {
    long length = (long) separator.length() * Math.max(0, parts.size() - 1);
    for (Object part : parts) {
      length += part == null ? 0 : ((String) part).length();
    }
    it.meter().spend(parts.size());
    it.meter().allocateString(length);
    return Joiner.on(separator).skipNulls().join(parts);
  }

  /** The receiver is the separator: {@code ",".split(line)}. */
  private static Sequence split(Arguments it) {
    String text = textToSearch(it, 1, 0);
    if (text.isEmpty() || it.string(0).isEmpty()) {
      return new Sequence(STRINGS, text.isEmpty() ? List.of() : List.of(text));
    }
    return pieces(it, Splitter.on(it.string(0)), text);
  }

  /** Any character of the receiver separates, and no piece is empty. */
  private static Sequence tokenize(Arguments it) {
    return pieces(
        it, Splitter.on(CharMatcher.anyOf(it.string(0))).omitEmptyStrings(), it.string(1));
  }

  private static Sequence pieces(Arguments it, Splitter splitter, String text) {
    Sequence pieces = new Sequence(STRINGS);
    splitter.split(text).forEach(piece -> pieces.parts().add(it.newString(piece)));
    return pieces;
  }

  /** The number at the start of a string, or zero. */
  private static Object leading(Arguments it, Pattern number, Type type) {
    Matcher matcher = number.matcher(it.string(0));
    Object value = matcher.lookingAt() ? TextReader.number(matcher.group(1), type) : null;
    return value == null ? Values.initial(type, it.meter()) : value;
  }
}
