package dev.procession.engine.language.builtin;

import dev.procession.engine.language.value.Decimals;
import dev.procession.engine.language.value.Dictionary;
import dev.procession.engine.language.value.EvaluationException;
import dev.procession.engine.language.value.Sequence;
import dev.procession.engine.language.value.Type;
import dev.procession.engine.language.value.Values;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Instant;
import java.util.function.BinaryOperator;
import java.util.function.IntPredicate;
import java.util.function.LongBinaryOperator;
import org.jspecify.annotations.Nullable;

/** Arithmetic and comparison, chosen once for the operands' type. */
public final class Operators {
  private static final double NANOS = 1e9;

  private Operators() {}

  /** An operator on two integers, or null if there is none. Overflow wraps unless {@code exact}. */
  public static @Nullable BinaryOperator<Object> onIntegers(String operator, boolean exact) {
    LongBinaryOperator function =
        switch (operator) {
          case "+" -> exact ? Math::addExact : (a, b) -> a + b;
          case "-" -> exact ? Math::subtractExact : (a, b) -> a - b;
          case "*" -> exact ? Math::multiplyExact : (a, b) -> a * b;
          case "/" -> (a, b) -> exact && b == -1 ? Math.negateExact(a) : a / divisor(b);
          case "%" -> (a, b) -> a % divisor(b);
          case "<<" -> (a, b) -> a << b;
          case ">>" -> (a, b) -> a >> b;
          case "and" -> (a, b) -> a & b;
          case "or" -> (a, b) -> a | b;
          case "xor" -> (a, b) -> a ^ b;
          default -> null;
        };
    if (function == null) {
      return null;
    }
    return (a, b) -> {
      try {
        return function.applyAsLong((Long) a, (Long) b);
      } catch (ArithmeticException e) {
        throw EvaluationException.arithmetic(
            "an integer that fits in 64 bits", a + " " + operator + " " + b);
      }
    };
  }

  public static @Nullable BinaryOperator<Object> onFloats(String operator) {
    return switch (operator) {
      case "+" -> (a, b) -> (Double) a + (Double) b;
      case "-" -> (a, b) -> (Double) a - (Double) b;
      case "*" -> (a, b) -> (Double) a * (Double) b;
      case "/" -> (a, b) -> (Double) a / (Double) b;
      default -> null;
    };
  }

  public static @Nullable BinaryOperator<Object> onDecimals(String operator) {
    MathContext digits = Decimals.DIGITS;
    return switch (operator) {
      case "+" -> (a, b) -> Decimals.inRange(((BigDecimal) a).add((BigDecimal) b).round(digits));
      case "-" ->
          (a, b) -> Decimals.inRange(((BigDecimal) a).subtract((BigDecimal) b).round(digits));
      case "*" -> (a, b) -> Decimals.inRange(((BigDecimal) a).multiply((BigDecimal) b, digits));
      case "/" ->
          (a, b) -> {
            divisor(((BigDecimal) b).signum());
            return Decimals.inRange(((BigDecimal) a).divide((BigDecimal) b, digits));
          };
      default -> null;
    };
  }

  private static long divisor(long value) {
    if (value == 0) {
      throw EvaluationException.arithmetic("a divisor other than zero", 0);
    }
    return value;
  }

  /** A comparison of two values of the type, or null if the operator is none. */
  public static @Nullable BinaryOperator<Object> comparison(String operator, Type type) {
    IntPredicate holds =
        switch (operator) {
          case "=" -> order -> order == 0;
          case "!=" -> order -> order != 0;
          case "<" -> order -> order < 0;
          case "<=" -> order -> order <= 0;
          case ">" -> order -> order > 0;
          case ">=" -> order -> order >= 0;
          default -> null;
        };
    if (holds == null) {
      return null;
    } else if (type.is(Type.Kind.FLOAT)) {
      boolean withNaN = operator.equals("!=");
      return (a, b) ->
          (((Double) a).isNaN() || ((Double) b).isNaN())
              ? withNaN
              : holds.test(Values.compare(a, b));
    }
    return (a, b) -> holds.test(Values.compare(a, b));
  }

  public static double secondsBetween(Instant from, Instant to) {
    return (to.getEpochSecond() - from.getEpochSecond()) + (to.getNano() - from.getNano()) / NANOS;
  }

  public static Instant plusSeconds(Instant time, double seconds) {
    double whole = Math.floor(seconds);
    if (!(Math.abs(time.getEpochSecond() + whole) < Instant.MAX.getEpochSecond() / 2.0)) {
      throw EvaluationException.arithmetic(
          "a time that exists", time + " plus " + seconds + " seconds");
    }
    return time.plusSeconds((long) whole).plusNanos(Math.round((seconds - whole) * NANOS));
  }

  public static Object concatenate(Arguments it) {
    String left = (String) it.get(0);
    String right = (String) it.get(1);
    it.meter().allocateString((long) left.length() + right.length());
    return left.concat(right);
  }

  /** Compares values whose size has no bound, and charges the meter for their size. */
  public static Method.Body metered(BinaryOperator<Object> comparison) {
    return it -> comparison.apply(Values.depthChecked(it.get(0), it.meter()), it.get(1));
  }

  /** What {@code a[b]} gives, for a sequence or a dictionary. */
  public static @Nullable Object index(Arguments it) {
    return it.get(0) instanceof Sequence sequence
        ? sequence.parts().get(sequence.position(it.integer(1)))
        : ((Dictionary) it.get(0)).get(it.get(1), it.meter());
  }
}
