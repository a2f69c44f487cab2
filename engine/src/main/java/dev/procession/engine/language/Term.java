package dev.procession.engine.language;

import dev.procession.engine.language.builtin.Method;
import dev.procession.engine.language.syntax.Place;
import dev.procession.engine.language.value.Type;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An expression that has been checked: names are resolved, and conversions are explicit. */
sealed interface Term {
  Type type();

  /** Holds only immutable values, since compiled code is shared. */
  record Constant(Type type, Object value) implements Term {}

  /** A value that comes straight from the frame. */
  record Read(Type type, CompiledTerm getter) implements Term {}

  record Local(Type type, int slot) implements Term {}

  /** A variable of the monitor instance. */
  record Global(Type type, int slot) implements Term {}

  /** An action, with the event that it is taken from if it needs one. */
  record ActionOf(Type type, Action action, @Nullable Term receiver) implements Term {}

  /** A call of an action that is known by name. */
  record Call(Type type, Place place, Action action, List<Term> arguments) implements Term {}

  record Field(Type type, Term event, int index) implements Term {}

  /** An integer where a float is wanted. */
  record Widened(Type type, Term integer) implements Term {}

  /** Absent if its operand is. */
  record Unary(Type type, Place place, Function<Object, @Nullable Object> function, Term operand)
      implements Term {}

  /** Absent if either operand is. */
  record Binary(
      Type type,
      Place place,
      String operator,
      BinaryOperator<Object> function,
      Term left,
      Term right)
      implements Term {}

  /**
   * {@code and} or {@code or}. One operand equal to {@code deciding}, true for {@code or}, decides.
   */
  record Logic(Type type, boolean deciding, Term left, Term right) implements Term {}

  /** A built-in method, which is not called if an argument is absent. */
  record Builtin(Type type, Place place, Method.Body body, List<Term> arguments) implements Term {}

  /** Something that needs the frame, or has a use for absent arguments. */
  record Operation(Type type, Place place, OperationBody operator, List<Term> arguments)
      implements Term {}

  /** Does an operation's work. It may keep the array. */
  interface OperationBody {
    @Nullable Object apply(Frame frame, @Nullable Object[] arguments);
  }
}
