package dev.procession.engine.language.value;

import com.google.common.primitives.Longs;
import dev.procession.engine.language.syntax.SourceException;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the text form of values, as EPL's {@code parse} does. Spaces between parts are allowed. */
public final class TextReader {
  private static final int MAX_NUMBER = 400;
  private static final Pattern REAL =
      Pattern.compile("[+-]?(?:Infinity|NaN|(?:\\d++\\.?\\d*+|\\.\\d++)(?:[eE][+-]?\\d{1,9})?d?)");

  private final String text;
  private final Function<String, @Nullable Type> types;
  private final Meter meter;
  private int at;

  /** Takes a way to find the types that the text names. */
  public TextReader(String text, Function<String, @Nullable Type> types, Meter meter) {
    this.text = text;
    this.types = types;
    this.meter = meter;
    meter.allocate(text.length());
  }

  /** How many characters have been read; after an error, where it is. */
  public int position() {
    return at;
  }

  /** Reads all of the text as one value. */
  public Object whole(Type type) {
    Object value = read(type);
    expectEnd();
    return value;
  }

  public Object read(Type type) {
    return value(type, 0);
  }

  /** Reads all of the text as the name of a type. */
  public Type wholeType() {
    Type type = type(0);
    expectEnd();
    return type;
  }

  /** Reads an event of whichever type the text names. */
  public EventValue event() {
    int start = skipSpace();
    Type type = types.apply(word());
    at = start;
    if (type == null || !type.is(Type.Kind.EVENT)) {
      throw mismatch("a known event type");
    }
    return (EventValue) read(type);
  }

  /** Skips a character if it comes next. */
  public boolean take(char wanted) {
    boolean there = comes(wanted);
    at += there ? 1 : 0;
    return there;
  }

  /** Skips a word if it comes next. */
  public boolean takeWord(String wanted) {
    int start = skipSpace();
    boolean there = word().equals(wanted);
    at = there ? at : start;
    return there;
  }

  public boolean comes(char wanted) {
    return skipSpace() < text.length() && text.charAt(at) == wanted;
  }

  public void expect(char wanted) {
    if (!take(wanted)) {
      throw mismatch("'" + wanted + "'");
    }
  }

  public void expectEnd() {
    if (skipSpace() < text.length()) {
      throw mismatch("the end");
    }
  }

  /** The number that a text spells, or null if it spells none of that type. */
  public static @Nullable Object number(String word, Type type) {
    if (type.is(Type.Kind.INTEGER)) {
      return Longs.tryParse(word.replaceFirst("^\\+(?=\\d)", ""));
    } else if (word.length() > MAX_NUMBER || !REAL.matcher(word).matches()) {
      return null;
    } else if (type.is(Type.Kind.FLOAT)) {
      return Double.parseDouble(word);
    }
    boolean finite = !word.endsWith("Infinity") && !word.endsWith("NaN");
    return finite ? Decimals.inRange(new BigDecimal(word.replace("d", ""), Decimals.DIGITS)) : null;
  }

  private Object value(Type type, int depth) {
    if (depth > Values.MAX_DEPTH) {
      throw mismatch("at most " + Values.MAX_DEPTH + " levels");
    }
    meter.allocateSlots(0);
    return switch (type.kind()) {
      case STRING -> string();
      case BOOLEAN, INTEGER, FLOAT, DECIMAL -> scalar(type);
      case TIME -> time();
      case SEQUENCE -> new Sequence(type, parts(type, '[', ']', depth));
      case DICTIONARY -> dictionary(type, depth);
      case EVENT -> event(type, depth);
      case OPTIONAL -> optional(type, depth);
      case ANY -> any(depth);
      default ->
          throw new EvaluationException(
              "ParseException", "A value of type " + type + " cannot be read from text");
    };
  }

  private Object scalar(Type type) {
    int start = skipSpace();
    String word = word();
    Object value =
        !type.is(Type.Kind.BOOLEAN)
            ? number(word, type)
            : (word.equalsIgnoreCase("true") || word.equalsIgnoreCase("false"))
                ? Boolean.valueOf(word)
                : null;
    if (value == null) {
      at = start;
      throw mismatch((type.is(Type.Kind.INTEGER) ? "an " : "a ") + type);
    }
    return value;
  }

  private Instant time() {
    int start = skipSpace();
    try {
      return Instant.parse(string());
    } catch (DateTimeException e) {
      at = start;
      throw mismatch("a time such as \"2026-03-02T09:15:00Z\"");
    }
  }

  private String string() {
    if (!take('"')) {
      throw mismatch("a string");
    }
    StringBuilder value = new StringBuilder();
    for (; at < text.length() && text.charAt(at) != '"'; at++) {
      int escape =
          text.charAt(at) == '\\' && at + 1 < text.length()
              ? "\"\\nrt".indexOf(text.charAt(at + 1))
              : -1;
      value.append(escape < 0 ? text.charAt(at) : "\"\\\n\r\t".charAt(escape));
      at += escape < 0 ? 0 : 1;
    }
    expect('"');
    return value.toString();
  }

  private List<@Nullable Object> parts(Type type, char open, char close, int depth) {
    expect(open);
    List<@Nullable Object> parts = new ArrayList<>();
    if (!take(close)) {
      do {
        if (type.is(Type.Kind.DICTIONARY)) {
          parts.add(value(type.key(), depth + 1));
          expect(':');
        }
        parts.add(value(type.element(), depth + 1));
      } while (take(','));
      expect(close);
    }
    return parts;
  }

  private Dictionary dictionary(Type type, int depth) {
    Dictionary dictionary = new Dictionary(type);
    dictionary.fill(parts(type, '{', '}', depth));
    return dictionary;
  }

  private EventValue event(Type type, int depth) {
    open(type.event().name());
    List<EventType.Field> fields = type.event().fields();
    Object[] values = new Object[fields.size()];
    for (int i = 0; i < values.length; i++) {
      if (i > 0 && !take(',')) {
        throw mismatch("',' and the field " + fields.get(i).name());
      }
      values[i] = value(fields.get(i).type(), depth + 1);
    }
    expect(')');
    return new EventValue(type.event(), values);
  }

  private OptionalValue optional(Type type, int depth) {
    open("optional");
    Object value = comes(')') ? null : value(type.element(), depth + 1);
    expect(')');
    return new OptionalValue(type, value);
  }

  private Object any(int depth) {
    open("any");
    Object value = Values.EMPTY;
    if (!comes(')')) {
      Type type = type(depth);
      expect(',');
      value = value(type, depth + 1);
    }
    expect(')');
    return value;
  }

  private Type type(int depth) {
    int start = skipSpace();
    String name = word();
    if (depth < Values.MAX_DEPTH && List.of("sequence", "optional", "dictionary").contains(name)) {
      expect('<');
      Type first = type(depth + 1);
      Type type = name.equals("sequence") ? Type.sequence(first) : Type.optional(first);
      if (name.equals("dictionary")) {
        expect(',');
        type = Type.dictionary(first, type(depth + 1));
      }
      expect('>');
      return type;
    }
    Type type = types.apply(name);
    if (type == null) {
      at = start;
      throw mismatch("a known type");
    }
    return type;
  }

  private void open(String name) {
    if (!takeWord(name)) {
      throw mismatch("'" + name + "'");
    }
    expect('(');
  }

  private String word() {
    int start = skipSpace();
    while (at < text.length()
        && !Character.isWhitespace(text.charAt(at))
        && "()[]{}<>,:;\"".indexOf(text.charAt(at)) < 0) {
      at++;
    }
    return text.substring(start, at);
  }

  private int skipSpace() {
    while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
      at++;
    }
    return at;
  }

  private EvaluationException mismatch(String wanted) {
    int start = skipSpace();
    String word = word();
    at = start;
    String found =
        at == text.length()
            ? "the end"
            : SourceException.quote(word.isEmpty() ? text.substring(at, at + 1) : word);
    return EvaluationException.expected("ParseException", wanted, found);
  }
}
