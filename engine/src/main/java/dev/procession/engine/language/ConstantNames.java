package dev.procession.engine.language;

import static java.util.Objects.requireNonNull;

import dev.procession.engine.language.syntax.Place;
import dev.procession.engine.language.syntax.SourceException;
import dev.procession.engine.language.syntax.Stmt;
import dev.procession.engine.language.value.EvaluationException;
import dev.procession.engine.language.value.Type;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The names that a constant's value may use: only other constants. */
record ConstantNames(Names enclosing) implements Names {
  /** Computes a constant. */
  static Term of(Stmt.Declare written, Names enclosing) {
    ExpressionChecker checker =
        new ExpressionChecker(new ConstantNames(enclosing), Dialect.PROGRAM);
    Type type = checker.type(written.type());
    if (!type.isPrimitive()) {
      throw SourceException.expected(
          written.type().place(), "a constant that is a string, number or boolean", type);
    } else if (written.value() == null) {
      throw SourceException.expected(written.place(), "':=' and the constant's value", "none");
    }
    try {
      return new Term.Constant(
          type,
          requireNonNull(
              TermCompiler.compile(checker.as(type, written.value())).run(new Frame(null))));
    } catch (EvaluationException e) {
      throw new SourceException(written.place(), e.problem());
    }
  }

  @Override
  public @Nullable Term value(String name, Place place) {
    return enclosing.value(name, place) instanceof Term.Constant constant ? constant : null;
  }

  @Override
  public @Nullable Type type(String name) {
    return enclosing.type(name);
  }

  @Override
  public Collection<String> known() {
    return List.of();
  }
}
