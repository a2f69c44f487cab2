package dev.procession.engine.language;

import static java.util.Objects.requireNonNull;

import dev.procession.engine.language.builtin.Method;
import dev.procession.engine.language.builtin.Methods;
import dev.procession.engine.language.builtin.Operators;
import dev.procession.engine.language.syntax.Place;
import dev.procession.engine.language.value.Decimals;
import dev.procession.engine.language.value.OptionalValue;
import dev.procession.engine.language.value.Type;
import java.util.List;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** The conversions that need no cast. */
final class Conversions {
  private Conversions() {}

  /** The term as one of the wanted type, or null if it cannot serve as one. */
  static @Nullable Term to(Type wanted, Term term, Place place) {
    Type type = term.type();
    if (type.equals(wanted)) {
      return term;
    }
    return switch (wanted.kind()) {
      case FLOAT -> type.equals(Type.INTEGER) ? toFloat(term) : null;
      case DECIMAL -> toDecimal(term, place);
      case ANY -> new Term.Unary(wanted, place, value -> value, term);
      case OPTIONAL -> {
        Term held = to(wanted.element(), term, place);
        yield held == null
            ? null
            : new Term.Operation(
                wanted, place, (frame, it) -> new OptionalValue(wanted, it[0]), List.of(held));
      }
      default -> null;
    };
  }

  private static Term toFloat(Term integer) {
    return integer instanceof Term.Constant constant
        ? new Term.Constant(Type.FLOAT, ((Long) constant.value()).doubleValue())
        : new Term.Widened(Type.FLOAT, integer);
  }

  /** Integers serve, and so does arithmetic that is float only because of its literals. */
  private static @Nullable Term toDecimal(Term term, Place place) {
    if (term instanceof Term.Constant constant && constant.value() instanceof Long value) {
      return new Term.Constant(Type.DECIMAL, Decimals.of(value));
    } else if (term.type().equals(Type.INTEGER)) {
      return new Term.Unary(Type.DECIMAL, place, value -> Decimals.of((Long) value), term);
    } else if (term instanceof Term.Constant constant && constant.value() instanceof Double value) {
      return Double.isFinite(value) ? new Term.Constant(Type.DECIMAL, Decimals.of(value)) : null;
    } else if (term instanceof Term.Widened widened) {
      return toDecimal(widened.integer(), place);
    } else if (term instanceof Term.Binary binary && term.type().equals(Type.FLOAT)) {
      Term left = toDecimal(binary.left(), place);
      Term right = toDecimal(binary.right(), place);
      BinaryOperator<Object> function = Operators.onDecimals(binary.operator());
      if (left != null && right != null && function != null) {
        return new Term.Binary(
            Type.DECIMAL, binary.place(), binary.operator(), function, left, right);
      }
    }
    return null;
  }

  /** Any number as a float, even if digits are lost. */
  static Term approximated(Term number, Place place) {
    return new Term.Unary(Type.FLOAT, place, value -> ((Number) value).doubleValue(), number);
  }

  /** Any value as a string, as by its {@code toString}. */
  static Term toText(Term term, Place place) {
    if (term.type().equals(Type.STRING)) {
      return term;
    }
    Method toString = requireNonNull(Methods.of(term.type()).named("toString"));
    return new Term.Builtin(Type.STRING, place, toString.body(), List.of(term));
  }
}
