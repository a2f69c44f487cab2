package dev.procession.engine.language.builtin;

import static dev.procession.engine.language.value.Type.BOOLEAN;
import static dev.procession.engine.language.value.Type.DECIMAL;
import static dev.procession.engine.language.value.Type.FLOAT;
import static dev.procession.engine.language.value.Type.INTEGER;
import static dev.procession.engine.language.value.Type.STRING;

import com.google.common.collect.ImmutableMap;
import com.google.common.math.LongMath;
import dev.procession.engine.language.value.Decimals;
import dev.procession.engine.language.value.EvaluationException;
import dev.procession.engine.language.value.Type;
import dev.procession.engine.language.value.Values;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.function.LongSupplier;

/** The methods of numbers. {@code StrictMath} gives the same bits on every machine. */
final class NumberMethods {
  static final Map<String, Object> CONSTANTS =
      ImmutableMap.<String, Object>builder()
          .put("integer.MAX", Long.MAX_VALUE)
          .put("integer.MIN", Long.MIN_VALUE)
          .put("float.E", Math.E)
          .put("float.PI", Math.PI)
          .put("float.MAX", Double.MAX_VALUE)
          .put("float.MIN", Double.MIN_NORMAL)
          .put("float.EPSILON", Math.ulp(1.0))
          .put("float.INFINITY", Double.POSITIVE_INFINITY)
          .put("float.NAN", Double.NaN)
          .put("decimal.E", Decimals.of(Math.E))
          .put("decimal.PI", Decimals.of(Math.PI))
          .put("decimal.MAX", new BigDecimal("9.999999999999999e384"))
          .put("decimal.MIN", new BigDecimal("1e-398"))
          .put("decimal.EPSILON", new BigDecimal("1e-15"))
          .buildOrThrow();

  private static final Map<String, DoubleUnaryOperator> OF_ONE =
      ImmutableMap.<String, DoubleUnaryOperator>builder()
          .put("sqrt", StrictMath::sqrt)
          .put("cbrt", StrictMath::cbrt)
          .put("exp", StrictMath::exp)
          .put("ln", StrictMath::log)
          .put("log10", StrictMath::log10)
          .put("sin", StrictMath::sin)
          .put("cos", StrictMath::cos)
          .put("tan", StrictMath::tan)
          .put("asin", StrictMath::asin)
          .put("acos", StrictMath::acos)
          .put("atan", StrictMath::atan)
          .put("sinh", StrictMath::sinh)
          .put("cosh", StrictMath::cosh)
          .put("tanh", StrictMath::tanh)
          .put("asinh", x -> Math.copySign(StrictMath.log(Math.abs(x) + StrictMath.hypot(x, 1)), x))
          .put("acosh", x -> StrictMath.log(x + StrictMath.sqrt(x * x - 1)))
          .put("atanh", x -> (StrictMath.log1p(x) - StrictMath.log1p(-x)) / 2)
          .buildOrThrow();

  private static final int MAX_PLACES = 400;

  private NumberMethods() {}

  static void addForInteger(Methods methods) {
    methods.add("toFloat", FLOAT, it -> it.real(0));
    methods.add("toDecimal", DECIMAL, it -> Decimals.of(it.integer(0)));
    methods.add("abs", INTEGER, it -> withinLong(() -> Math.absExact(it.integer(0))));
    methods.add(
        "pow",
        List.of(INTEGER),
        INTEGER,
        it -> withinLong(() -> power(it.integer(0), it.integer(1))));
    addExtremes(methods, INTEGER);
  }

  /** Adds the methods that floats and decimals share. */
  static void addForReal(Methods methods, Type type) {
    boolean decimal = type.equals(DECIMAL);
    Function<Double, Object> result = decimal ? Decimals::of : value -> value;
    OF_ONE.forEach(
        (name, f) -> methods.add(name, type, it -> result.apply(f.applyAsDouble(it.real(0)))));
    List<Type> one = List.of(type);
    methods.add("pow", one, type, it -> result.apply(StrictMath.pow(it.real(0), it.real(1))));
    methods.add("atan2", one, type, it -> result.apply(StrictMath.atan2(it.real(0), it.real(1))));
    addExtremes(methods, type);
    methods.add(
        "abs",
        type,
        it -> it.get(0) instanceof BigDecimal d ? d.abs() : (Object) Math.abs(it.real(0)));
    methods.add("toFloat", FLOAT, it -> it.real(0));
    methods.add("toDecimal", DECIMAL, it -> decimal ? it.get(0) : Decimals.of(it.real(0)));
    methods.add("floor", INTEGER, it -> toInteger(it, RoundingMode.FLOOR));
    methods.add("ceil", INTEGER, it -> toInteger(it, RoundingMode.CEILING));
    methods.add("round", INTEGER, it -> toInteger(it, RoundingMode.HALF_EVEN));
    methods.add("integralPart", INTEGER, it -> toInteger(it, RoundingMode.DOWN));
    methods.add(
        "fractionalPart",
        type,
        it -> decimal ? exact(it, 0).remainder(BigDecimal.ONE) : (Object) (it.real(0) % 1));
    methods.add(
        "fmod", one, type, it -> decimal ? remainder(it) : (Object) (it.real(0) % it.real(1)));
    methods.add("isNaN", BOOLEAN, it -> Double.isNaN(it.real(0)));
    methods.add("isFinite", BOOLEAN, it -> decimal || Double.isFinite(it.real(0)));
    methods.add("isInfinite", BOOLEAN, it -> !decimal && Double.isInfinite(it.real(0)));
    methods.add("bitEquals", one, BOOLEAN, it -> it.get(0).equals(it.get(1)));
    methods.add(
        "formatFixed",
        List.of(INTEGER),
        STRING,
        it -> it.newString(format(it, NumberMethods::fixed)));
    methods.add(
        "formatScientific",
        List.of(INTEGER),
        STRING,
        it -> it.newString(format(it, NumberMethods::scientific)));
  }

  /** Adds {@code max} and {@code min}, which a program may also call as {@code float.max(a, b)}. */
  private static void addExtremes(Methods methods, Type type) {
    methods.add(
        "max", List.of(type), type, it -> it.get(Values.compare(it.get(0), it.get(1)) < 0 ? 1 : 0));
    methods.add(
        "min", List.of(type), type, it -> it.get(Values.compare(it.get(0), it.get(1)) > 0 ? 1 : 0));
  }

  private static long power(long base, long exponent) {
    if (exponent < 0) {
      throw EvaluationException.arithmetic("an exponent of 0 or more", exponent);
    }
    // Beyond 64 only 0, 1 and -1 fit, and for those only the exponent's parity matters.
    return LongMath.checkedPow(base, (int) Math.min(exponent, 64 + exponent % 2));
  }

  private static long withinLong(LongSupplier result) {
    try {
      return result.getAsLong();
    } catch (ArithmeticException e) {
      throw EvaluationException.arithmetic("an integer that fits in 64 bits", "a larger one");
    }
  }

  private static BigDecimal exact(Arguments it, int index) {
    if (it.get(index) instanceof BigDecimal decimal) {
      return decimal;
    } else if (!Double.isFinite(it.real(index))) {
      throw EvaluationException.arithmetic("a finite number", it.real(index));
    }
    return new BigDecimal(it.real(index));
  }

  private static long toInteger(Arguments it, RoundingMode mode) {
    return withinLong(() -> exact(it, 0).setScale(0, mode).longValueExact());
  }

  private static BigDecimal remainder(Arguments it) {
    if (exact(it, 1).signum() == 0) {
      throw EvaluationException.arithmetic("a divisor other than zero", 0);
    }
    return exact(it, 0).remainder(exact(it, 1));
  }

  private static String format(Arguments it, BiFunction<BigDecimal, Integer, String> form) {
    if (it.get(0) instanceof Double value && !Double.isFinite(value)) {
      return value.toString();
    } else if (it.integer(1) < 0 || it.integer(1) > MAX_PLACES) {
      throw EvaluationException.argument("0 to " + MAX_PLACES + " digits", it.integer(1));
    }
    return form.apply(exact(it, 0), (int) it.integer(1));
  }

  private static String fixed(BigDecimal value, int places) {
    return value.setScale(places, RoundingMode.HALF_EVEN).toPlainString();
  }

  private static String scientific(BigDecimal value, int digits) {
    int kept = Math.max(1, digits);
    BigDecimal rounded = value.round(new MathContext(kept, RoundingMode.HALF_EVEN));
    return String.format(Locale.ROOT, "%." + (kept - 1) + "e", rounded);
  }
}
