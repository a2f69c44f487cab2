package dev.procession.engine.language.value;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.procession.engine.language.syntax.SourceException;
import dev.procession.engine.language.syntax.TypeName;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An EPL type. Immutable.
 *
 * @param arguments an element type; a key and a value type; or an action's parameters and, last,
 *     its result
 * @param definition the fields, if this is an event type
 */
public record Type(Kind kind, List<Type> arguments, @Nullable EventType definition) {
  /** The sorts of type, each with the Java class of its values. */
  public enum Kind {
    /** {@code Boolean}. */
    BOOLEAN,
    /** {@code Long}. */
    INTEGER,
    /** {@code Double}. */
    FLOAT,
    /** {@code BigDecimal}, of 16 digits. */
    DECIMAL,
    /** {@code String}. */
    STRING,
    /** {@code Instant}. */
    TIME,
    /** {@link Sequence}. */
    SEQUENCE,
    /** {@link Dictionary}. */
    DICTIONARY,
    /** {@link OptionalValue}. */
    OPTIONAL,
    /** The value that it holds, or {@link Values#EMPTY}. */
    ANY,
    /** {@link EventValue}. */
    EVENT,
    /** {@link ActionValue}. */
    ACTION,
    /** {@link ContextValue}. */
    CONTEXT,
    /** {@link ListenerValue}. */
    LISTENER,
    /** What an action without a result gives. */
    NOTHING
  }

  public static final Type BOOLEAN = of(Kind.BOOLEAN);
  public static final Type INTEGER = of(Kind.INTEGER);
  public static final Type FLOAT = of(Kind.FLOAT);
  public static final Type DECIMAL = of(Kind.DECIMAL);
  public static final Type STRING = of(Kind.STRING);
  public static final Type TIME = of(Kind.TIME);
  public static final Type ANY = of(Kind.ANY);
  public static final Type CONTEXT = of(Kind.CONTEXT);
  public static final Type LISTENER = of(Kind.LISTENER);
  public static final Type NOTHING = of(Kind.NOTHING);

  private static Type of(Kind kind, Type... arguments) {
    return new Type(kind, List.of(arguments), null);
  }

  public static Type sequence(Type element) {
    return of(Kind.SEQUENCE, element);
  }

  public static Type dictionary(Type key, Type value) {
    return of(Kind.DICTIONARY, key, value);
  }

  public static Type optional(Type element) {
    return of(Kind.OPTIONAL, element);
  }

  public static Type action(List<Type> parameters, Type result) {
    return new Type(
        Kind.ACTION, Stream.concat(parameters.stream(), Stream.of(result)).toList(), null);
  }

  /** The built-in type without arguments that has this name, or null. */
  public static @Nullable Type named(String name) {
    return Stream.of(BOOLEAN, INTEGER, FLOAT, DECIMAL, STRING, TIME, ANY, CONTEXT, LISTENER)
        .filter(type -> type.toString().equals(name))
        .findFirst()
        .orElse(null);
  }

  /** Finds a type as written, with {@code named} for every name that has no arguments. */
  public static Type resolve(TypeName name, Function<String, @Nullable Type> named) {
    List<Type> arguments = name.arguments().stream().map(it -> resolve(it, named)).toList();
    if (name.name().equals("action")) {
      return action(arguments, name.result() == null ? NOTHING : resolve(name.result(), named));
    } else if (!arguments.isEmpty()) {
      return new Type(Kind.valueOf(name.name().toUpperCase(Locale.ROOT)), arguments, null);
    }
    Type type = named.apply(name.name());
    if (type != null) {
      return type;
    } else if (name.name().equals("chunk") || name.name().equals("location")) {
      throw new SourceException(name.place(), "The type " + name.name() + " is not supported");
    }
    throw SourceException.expected(
        name.place(), "a known type", SourceException.quote(name.name()));
  }

  public boolean is(Kind other) {
    return kind == other;
  }

  public boolean isNumber() {
    return kind == Kind.INTEGER || kind == Kind.FLOAT || kind == Kind.DECIMAL;
  }

  /** Whether it is a boolean, a number, a string or a time. */
  public boolean isPrimitive() {
    return isNumber() || kind == Kind.BOOLEAN || kind == Kind.STRING || kind == Kind.TIME;
  }

  /** What a sequence or an optional holds, a dictionary's value, or an action's result. */
  public Type element() {
    return arguments.get(arguments.size() - 1);
  }

  public Type key() {
    return arguments.get(0);
  }

  public List<Type> parameters() {
    return arguments.subList(0, arguments.size() - 1);
  }

  /** Empty for any type but an event type. */
  public List<String> fieldNames() {
    return definition == null
        ? List.of()
        : definition.fields().stream().map(EventType.Field::name).toList();
  }

  public EventType event() {
    return requireNonNull(definition);
  }

  @Override
  public String toString() {
    String name = kind.name().toLowerCase(Locale.ROOT);
    return switch (kind) {
      case EVENT -> event().name();
      case SEQUENCE, DICTIONARY, OPTIONAL -> name + bracketed(arguments);
      case ACTION ->
          name
              + bracketed(parameters())
              + (element().is(Kind.NOTHING) ? "" : " returns " + element());
      default -> name;
    };
  }

  private static String bracketed(List<Type> types) {
    return types.stream().map(Type::toString).collect(joining(",", "<", ">"));
  }
}
