package dev.procession.engine.language;

import dev.procession.engine.language.syntax.Expr;
import dev.procession.engine.language.syntax.Place;
import dev.procession.engine.language.syntax.Source;
import dev.procession.engine.language.syntax.SourceException;
import dev.procession.engine.language.syntax.Syntax;
import dev.procession.engine.language.value.EvaluationException;
import dev.procession.engine.language.value.Type;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A compiled expression of a model. Immutable, and safe for any number of threads.
 *
 * <pre>{@code
 * Scope<Object[]> scope =
 *     name -> name.equals("total") ? new Scope.Variable<>(Type.DECIMAL, row -> row[0]) : null;
 * var gross = Expression.compile(Source.of("", "total * 1.19"), scope, Type.DECIMAL);
 * BigDecimal value = (BigDecimal) gross.evaluate(new Object[] {BigDecimal.TEN});
 * }</pre>
 *
 * <p>Values are {@code Boolean}, {@code Long}, {@code Double}, {@code BigDecimal}, {@code String}
 * and {@code Instant}. Null means absent, and behaves as in SQL. Compiling throws {@link
 * SourceException} and evaluating throws {@link EvaluationException}; both have a {@code place()},
 * counted from the {@link Source}'s start, and a {@code problem()}.
 *
 * @param <F> what the scope's getters read from
 */
public final class Expression<F> {
  private final Type type;
  private final CompiledTerm code;
  private final Set<String> reads;
  private final Place place;

  private Expression(Source source, Scope<F> scope, @Nullable Type expected, Dialect dialect) {
    ScopeNames<F> names = new ScopeNames<>(scope);
    ExpressionChecker checker = new ExpressionChecker(names, dialect);
    Expr tree = Syntax.expression(source);
    Term term = expected == null ? checker.value(tree) : checker.as(expected, tree);
    place = tree.start();
    type = term.type();
    if (!type.isPrimitive()) {
      throw SourceException.expected(place, "a string, number, boolean or time", type);
    }
    code = TermCompiler.compile(term);
    reads = names.reads();
  }

  /** Compiles an expression. With an expected type, the result has exactly that type. */
  public static <F> Expression<F> compile(Source source, Scope<F> scope, @Nullable Type expected) {
    return new Expression<>(source, scope, expected, Dialect.MODEL);
  }

  /**
   * Compiles a KPI's {@code is}. Here {@code /} never truncates and is absent for a zero divisor,
   * and floats mix with decimals.
   */
  public static <F> Expression<F> compileKpi(
      Source source, Scope<F> scope, @Nullable Type expected) {
    return new Expression<>(source, scope, expected, Dialect.KPI);
  }

  public Type type() {
    return type;
  }

  /** The names from the scope that it uses, in the order written. */
  public Set<String> reads() {
    return reads;
  }

  /**
   * The value, or null if it is absent. A float that is NaN is absent; an infinite one is an error.
   */
  public @Nullable Object evaluate(F frame) {
    Object value = code.run(new Frame(frame));
    if (value instanceof Double real && !Double.isFinite(real)) {
      if (real.isNaN()) {
        return null;
      }
      throw EvaluationException.arithmetic("a finite number", real).at(place);
    }
    return value;
  }
}
