package dev.procession.engine.model.rule;

import dev.procession.engine.language.DurationKinds;
import dev.procession.engine.language.syntax.Expr;
import java.util.function.Function;

/**
 * What the value of an expression counts, judged by its structure. It tells {@code ended -
 * started}, which is seconds, from {@code duration / 86400}, which its author has made days.
 *
 * @param factor the product of the constants in it, such as 3,600 for {@code hours * 60 * 60}
 */
record Quantity(Kind kind, double factor) {
  static final Quantity TIME = new Quantity(Kind.TIME, 1);
  static final Quantity SECONDS = new Quantity(Kind.SECONDS, 1);
  static final Quantity SCALED = new Quantity(Kind.SCALED, 1);
  static final Quantity COUNT = new Quantity(Kind.COUNT, 1);
  static final Quantity OTHER = new Quantity(Kind.OTHER, 1);

  /** Below 60, to let in a rounded factor such as 0.0167. */
  private static final double LEAST_CONVERTING_DIVISOR = 50;

  private static final double PERCENT = 100;
  private static final double MILLISECONDS = 1000;

  enum Kind {
    TIME,
    SECONDS,
    /**
     * Seconds with a factor that converts no unit, as in {@code (a + b) / 2}. It may also be a
     * cost, so it is a duration only where the KPI has a unit of time.
     */
    SCALED,
    /** A KPI that counts. Seconds divided by it are an average. */
    COUNT,
    OTHER
  }

  static Quantity of(Expr node, Function<String, Quantity> names) {
    return of(node, names, false);
  }

  static Quantity of(Expr node, Function<String, Quantity> names, boolean spansAreSeconds) {
    String path = node.path();
    if (path != null) {
      return names.apply(path);
    } else if (node instanceof Expr.Literal literal && literal.value() instanceof Number number) {
      return spansAreSeconds && literal.span() != null
          ? SECONDS
          : new Quantity(Kind.OTHER, Math.abs(number.doubleValue()));
    } else if (node instanceof Expr.Prefix prefix) {
      return of(prefix.operand(), names, spansAreSeconds);
    } else if (node instanceof Expr.Cast cast) {
      return of(cast.operand(), names, spansAreSeconds);
    } else if (node instanceof Expr.Infix infix) {
      Quantity left = of(infix.left(), names, spansAreSeconds);
      Quantity right = of(infix.right(), names, spansAreSeconds);
      return switch (infix.operator()) {
        case "+" -> left.or(right);
        case "-" -> left.kind == Kind.TIME && right.kind == Kind.TIME ? SECONDS : left.or(right);
        case "*" -> right.isSeconds() ? right.times(left) : left.times(right);
        case "/" -> left.dividedBy(right);
        default -> OTHER;
      };
    } else if (DurationKinds.keepsTheUnit(node)) {
      return node.parts().stream()
          .map(each -> of(each, names, spansAreSeconds))
          .reduce(Quantity::or)
          .orElseThrow();
    }
    return OTHER;
  }

  boolean isSeconds() {
    return kind == Kind.SECONDS || kind == Kind.SCALED;
  }

  /** The quantity of a sum of this and the other, or of a choice between them. */
  Quantity or(Quantity other) {
    if (kind == Kind.TIME || other.kind == Kind.TIME) {
      return TIME;
    } else if (kind == Kind.SCALED || other.kind == Kind.SCALED) {
      return SCALED;
    } else if (isSeconds() || other.isSeconds()) {
      return SECONDS;
    }
    return kind == Kind.COUNT && other.kind == Kind.COUNT ? COUNT : OTHER;
  }

  private Quantity times(Quantity other) {
    return other.isSeconds() ? OTHER : dividedBy(new Quantity(Kind.OTHER, 1 / other.factor));
  }

  private Quantity dividedBy(Quantity divisor) {
    if (!isSeconds()) {
      return new Quantity(Kind.OTHER, factor / divisor.factor);
    } else if (divisor.isSeconds() || divisor.converts()) {
      return OTHER;
    }
    return divisor.kind == Kind.COUNT ? this : SCALED;
  }

  /** Whether seconds are divided by this to get another unit. */
  private boolean converts() {
    return (factor >= LEAST_CONVERTING_DIVISOR && factor != PERCENT) || factor <= 1 / MILLISECONDS;
  }
}
