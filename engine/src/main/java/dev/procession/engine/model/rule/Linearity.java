package dev.procession.engine.model.rule;

import dev.procession.engine.language.syntax.Expr;
import java.util.Set;

/** How a formula depends on the KPIs that it names, judged by its structure. */
enum Linearity {
  /** It names none. */
  CONSTANT,
  /** It only scales, adds and subtracts them, as {@code 0.2 * revenue - cost} does. */
  LINEAR,
  OTHER;

  private static final Set<String> CONVERSIONS = Set.of("toFloat", "toDecimal");

  static Linearity of(Expr node, Set<String> kpis) {
    if (node instanceof Expr.Literal) {
      return CONSTANT;
    } else if (node instanceof Expr.Name name) {
      return kpis.contains(name.name()) ? LINEAR : CONSTANT;
    } else if (node instanceof Expr.Member member) {
      return of(member.target(), kpis) == CONSTANT ? CONSTANT : OTHER;
    } else if (node instanceof Expr.Prefix prefix && !prefix.operator().equals("not")) {
      return of(prefix.operand(), kpis);
    } else if (node instanceof Expr.Cast cast) {
      return of(cast.operand(), kpis);
    } else if (node instanceof Expr.Infix infix) {
      return combine(of(infix.left(), kpis), infix.operator(), of(infix.right(), kpis));
    } else if (node instanceof Expr.Call call && call.target() instanceof Expr.Member method) {
      Linearity receiver = of(method.target(), kpis);
      boolean fixed =
          receiver == CONSTANT
              && call.arguments().stream().allMatch(each -> of(each, kpis) == CONSTANT);
      return fixed || CONVERSIONS.contains(method.name()) ? receiver : OTHER;
    }
    return OTHER;
  }

  private static Linearity combine(Linearity left, String operator, Linearity right) {
    if (left == CONSTANT && right == CONSTANT) {
      return CONSTANT;
    }
    boolean scaled = left == LINEAR && right == CONSTANT;
    boolean linear =
        switch (operator) {
          case "+", "-" -> left == LINEAR && right == LINEAR;
          case "*" -> scaled || (left == CONSTANT && right == LINEAR);
          case "/" -> scaled;
          default -> false;
        };
    return linear ? LINEAR : OTHER;
  }
}
