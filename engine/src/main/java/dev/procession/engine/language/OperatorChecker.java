package dev.procession.engine.language;

import static java.util.Objects.requireNonNull;

import dev.procession.engine.language.builtin.Operators;
import dev.procession.engine.language.syntax.Expr;
import dev.procession.engine.language.syntax.Place;
import dev.procession.engine.language.syntax.SourceException;
import dev.procession.engine.language.value.Type;
import java.time.Instant;
import java.util.List;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** Finds what an operator means for its operands' types. */
record OperatorChecker(Dialect dialect) {

  Term prefix(Expr.Prefix node, Term operand) {
    Type type = operand.type();
    Place place = node.place();
    if (node.operator().equals("not")) {
      return switch (type.kind()) {
        case BOOLEAN -> new Term.Unary(type, place, value -> !(Boolean) value, operand);
        case INTEGER -> new Term.Unary(type, place, value -> ~(Long) value, operand);
        default -> throw SourceException.expected(place, "boolean after 'not'", type);
      };
    } else if (!type.isNumber()) {
      throw SourceException.expected(place, "a number after '" + node.operator() + "'", type);
    } else if (node.operator().equals("+")) {
      return operand;
    }
    return infix(place, "*", new Term.Constant(Type.INTEGER, -1L), operand);
  }

  Term infix(Place place, String operator, Term left, Term right) {
    Term term = onMixedTypes(place, operator, left, right);
    if (term == null) {
      Term a = Conversions.to(right.type(), left, place);
      Term b = Conversions.to(left.type(), right, place);
      if (a != null || b != null) {
        term =
            a != null
                ? onSameType(place, operator, a, right)
                : onSameType(place, operator, left, requireNonNull(b));
      }
    }
    if (term != null) {
      return term;
    }
    boolean numbers = left.type().isNumber() && right.type().isNumber() && !operator.equals("%");
    throw SourceException.expected(
        place,
        "operands that '" + operator + "' can combine",
        left.type()
            + " and "
            + right.type()
            + (numbers ? "; toFloat() and toDecimal() convert" : ""));
  }

  /** The cases in which the operands do not simply become one type. */
  private @Nullable Term onMixedTypes(Place place, String operator, Term left, Term right) {
    Type a = left.type();
    Type b = right.type();
    boolean additive = operator.equals("+") || operator.equals("-");
    if (operator.equals("+")
        && (a.equals(Type.STRING) || b.equals(Type.STRING))
        && (a.equals(b) || dialect == Dialect.PROGRAM)) {
      List<Term> parts = List.of(Conversions.toText(left, place), Conversions.toText(right, place));
      return new Term.Builtin(Type.STRING, place, Operators::concatenate, parts);
    } else if (a.equals(Type.TIME) && b.equals(Type.TIME) && operator.equals("-")) {
      return new Term.Binary(
          Type.FLOAT,
          place,
          operator,
          (x, y) -> Operators.secondsBetween((Instant) y, (Instant) x),
          left,
          right);
    } else if (a.equals(Type.TIME) && b.isNumber() && additive) {
      int sign = operator.equals("+") ? 1 : -1;
      return new Term.Binary(
          a,
          place,
          operator,
          (x, y) -> Operators.plusSeconds((Instant) x, sign * ((Number) y).doubleValue()),
          left,
          right);
    } else if (dialect == Dialect.KPI && a.isNumber() && b.isNumber()) {
      return onKpis(place, operator, left, right);
    }
    return null;
  }

  private @Nullable Term onKpis(Place place, String operator, Term left, Term right) {
    boolean division = operator.equals("/");
    Term divisor =
        division
            ? new Term.Unary(
                right.type(),
                place,
                value -> ((Number) value).doubleValue() == 0 ? null : value,
                right)
            : right;
    boolean integers = left.type().equals(Type.INTEGER) && right.type().equals(Type.INTEGER);
    if (integers && !division) {
      return null;
    }
    Term a = Conversions.to(Type.DECIMAL, left, place);
    Term b = Conversions.to(Type.DECIMAL, divisor, place);
    boolean decimal = left.type().equals(Type.DECIMAL) || right.type().equals(Type.DECIMAL);
    return decimal && a != null && b != null
        ? onSameType(place, operator, a, b)
        : onSameType(
            place,
            operator,
            Conversions.approximated(left, place),
            Conversions.approximated(divisor, place));
  }

  private @Nullable Term onSameType(Place place, String operator, Term left, Term right) {
    Type type = left.type();
    BinaryOperator<Object> comparison = Operators.comparison(operator, type);
    if (comparison != null) {
      boolean small =
          type.isPrimitive() && !(type.equals(Type.STRING) && dialect == Dialect.PROGRAM);
      return small
          ? new Term.Binary(Type.BOOLEAN, place, operator, comparison, left, right)
          : new Term.Builtin(
              Type.BOOLEAN, place, Operators.metered(comparison), List.of(left, right));
    } else if (type.equals(Type.BOOLEAN) && (operator.equals("and") || operator.equals("or"))) {
      return new Term.Logic(type, operator.equals("or"), left, right);
    }
    BinaryOperator<Object> function =
        switch (type.kind()) {
          case BOOLEAN -> operator.equals("xor") ? (a, b) -> !a.equals(b) : null;
          case INTEGER -> Operators.onIntegers(operator, dialect != Dialect.PROGRAM);
          case FLOAT -> Operators.onFloats(operator);
          case DECIMAL -> Operators.onDecimals(operator);
          default -> null;
        };
    return function == null ? null : new Term.Binary(type, place, operator, function, left, right);
  }
}
