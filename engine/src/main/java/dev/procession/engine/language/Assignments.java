package dev.procession.engine.language;

import dev.procession.engine.language.syntax.Expr;
import dev.procession.engine.language.syntax.Place;
import dev.procession.engine.language.syntax.SourceException;
import dev.procession.engine.language.value.Dictionary;
import dev.procession.engine.language.value.EventValue;
import dev.procession.engine.language.value.Sequence;
import dev.procession.engine.language.value.Type;
import java.util.List;
import java.util.function.Function;

/** Compiles {@code :=}. */
final class Assignments {
  private Assignments() {}

  /** Assigns to what an expression names. The value is checked once the wanted type is known. */
  static CompiledStatement to(Expr target, Function<Type, Term> value, ExpressionChecker checker) {
    if (!(target instanceof Expr.Index index)) {
      Term variable = checker.value(target);
      return to(variable, value.apply(variable.type()), target.start());
    }
    Term holder = checker.value(index.target());
    List<Term> parts =
        List.of(holder, checker.key(holder, index), value.apply(holder.type().element()));
    Term.OperationBody store =
        (frame, it) -> {
          Object key = it[1];
          if (it[0] instanceof Sequence sequence && key != null) {
            sequence.parts().set(sequence.position((Long) key), it[2]);
          } else if (it[0] instanceof Dictionary dictionary && key != null) {
            dictionary.put(key, it[2], frame.meter());
          }
          return null;
        };
    return CompiledStatement.of(new Term.Operation(Type.NOTHING, index.place(), store, parts));
  }

  static CompiledStatement to(Term target, Term value, Place place) {
    CompiledTerm code = TermCompiler.compile(value);
    if (target instanceof Term.Local local) {
      int slot = local.slot();
      return frame -> {
        frame.locals[slot] = code.run(frame);
        return CompiledStatement.Flow.NEXT;
      };
    } else if (target instanceof Term.Global global) {
      int slot = global.slot();
      return frame -> {
        frame.runtime().variables()[slot] = code.run(frame);
        return CompiledStatement.Flow.NEXT;
      };
    } else if (target instanceof Term.Field field) {
      CompiledTerm holder = TermCompiler.compile(field.event());
      return frame -> {
        if (holder.run(frame) instanceof EventValue event) {
          event.set(field.index(), code.run(frame));
        }
        return CompiledStatement.Flow.NEXT;
      };
    }
    throw SourceException.expected(
        place,
        "a variable, field or element to assign to",
        target instanceof Term.Constant ? "a constant" : "a value");
  }
}
