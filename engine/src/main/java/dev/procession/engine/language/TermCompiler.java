package dev.procession.engine.language;

import dev.procession.engine.language.builtin.Arguments;
import dev.procession.engine.language.builtin.Method;
import dev.procession.engine.language.value.ActionValue;
import dev.procession.engine.language.value.EvaluationException;
import dev.procession.engine.language.value.EventValue;
import java.util.Arrays;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Turns checked expressions into closures. An error gets the place of the innermost operation. */
final class TermCompiler {
  private TermCompiler() {}

  static CompiledTerm compile(Term term) {
    if (term instanceof Term.Constant constant) {
      Object value = constant.value();
      return frame -> value;
    } else if (term instanceof Term.Read read) {
      return read.getter();
    } else if (term instanceof Term.Local local) {
      int slot = local.slot();
      return frame -> frame.locals[slot];
    } else if (term instanceof Term.Global global) {
      int slot = global.slot();
      return frame -> frame.runtime().variables()[slot];
    } else if (term instanceof Term.ActionOf action) {
      CompiledTerm receiver =
          action.receiver() == null ? frame -> null : compile(action.receiver());
      return frame -> new ActionValue(action.type(), action.action().key, receiver.run(frame));
    } else if (term instanceof Term.Call call) {
      return call(call);
    } else if (term instanceof Term.Field field) {
      CompiledTerm target = compile(field.event());
      int index = field.index();
      return frame -> target.run(frame) instanceof EventValue event ? event.get(index) : null;
    } else if (term instanceof Term.Widened widened) {
      CompiledTerm integer = compile(widened.integer());
      return frame ->
          integer.run(frame) instanceof Long value ? (Object) value.doubleValue() : null;
    } else if (term instanceof Term.Unary unary) {
      return unary(unary);
    } else if (term instanceof Term.Binary binary) {
      return binary(binary);
    } else if (term instanceof Term.Logic logic) {
      return logic(logic);
    } else if (term instanceof Term.Builtin builtin) {
      return builtin(builtin);
    }
    return operation((Term.Operation) term);
  }

  private static CompiledTerm call(Term.Call term) {
    CompiledTerm[] arguments = compileAll(term.arguments());
    Action action = term.action();
    return frame -> {
      try {
        return action.run(frame.runtime(), runAll(arguments, frame, action.slots));
      } catch (EvaluationException e) {
        throw e.at(term.place());
      }
    };
  }

  private static CompiledTerm unary(Term.Unary term) {
    CompiledTerm operand = compile(term.operand());
    Function<Object, @Nullable Object> function = term.function();
    return frame -> {
      Object value = operand.run(frame);
      try {
        return value == null ? null : function.apply(value);
      } catch (EvaluationException e) {
        throw e.at(term.place());
      }
    };
  }

  private static CompiledTerm binary(Term.Binary term) {
    CompiledTerm left = compile(term.left());
    CompiledTerm right = compile(term.right());
    BinaryOperator<Object> function = term.function();
    return frame -> {
      Object a = left.run(frame);
      Object b = right.run(frame);
      try {
        return a == null || b == null ? null : function.apply(a, b);
      } catch (EvaluationException e) {
        throw e.at(term.place());
      }
    };
  }

  private static CompiledTerm logic(Term.Logic term) {
    CompiledTerm left = compile(term.left());
    CompiledTerm right = compile(term.right());
    Boolean deciding = term.deciding();
    return frame -> {
      Object a = left.run(frame);
      if (deciding.equals(a)) {
        return a;
      }
      Object b = right.run(frame);
      return a != null || deciding.equals(b) ? b : null;
    };
  }

  private static CompiledTerm builtin(Term.Builtin term) {
    Method.Body body = term.body();
    Term.OperationBody unlessAbsent =
        (frame, values) -> {
          for (Object value : values) {
            if (value == null) {
              return null;
            }
          }
          return body.call(new Arguments(values, frame.meter(), frame::type));
        };
    return operation(new Term.Operation(term.type(), term.place(), unlessAbsent, term.arguments()));
  }

  private static CompiledTerm operation(Term.Operation term) {
    CompiledTerm[] arguments = compileAll(term.arguments());
    Term.OperationBody operator = term.operator();
    return frame -> {
      @Nullable Object[] values = runAll(arguments, frame, arguments.length);
      try {
        return operator.apply(frame, values);
      } catch (EvaluationException e) {
        throw e.at(term.place());
      }
    };
  }

  private static CompiledTerm[] compileAll(List<Term> terms) {
    CompiledTerm[] codes = new CompiledTerm[terms.size()];
    Arrays.setAll(codes, i -> compile(terms.get(i)));
    return codes;
  }

  /** Runs each code, and puts the values at the start of a new array of the given size. */
  static @Nullable Object[] runAll(CompiledTerm[] codes, Frame frame, int size) {
    @Nullable Object[] values = new Object[size];
    for (int i = 0; i < codes.length; i++) {
      values[i] = codes[i].run(frame);
    }
    return values;
  }
}
