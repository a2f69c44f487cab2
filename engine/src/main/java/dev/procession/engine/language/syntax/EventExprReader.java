package dev.procession.engine.language.syntax;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.misc.Interval;
import org.jspecify.annotations.Nullable;

/**
 * Builds event expressions from the parser's contexts. Three forms are rewritten, each with a note:
 *
 * <pre>
 * not X within t       wait(t) and not X
 * all wait(t) and X    all (wait(t) and X)
 * X and Y within t     a sliding window over X and Y
 * </pre>
 */
record EventExprReader(ExprReader reader, List<Remark> remarks) {
  private static final Set<String> COMPARISONS = Set.of("=", "<", "<=", ">", ">=");

  EventExpr read(EplParser.PatternContext node) {
    if (node instanceof EplParser.GroupPatternContext it) {
      return read(it.pattern());
    } else if (node instanceof EplParser.WaitPatternContext it) {
      return new EventExpr.Wait(reader.expression(it.expression()));
    } else if (node instanceof EplParser.AtPatternContext it) {
      return new EventExpr.At(
          reader.place(node),
          it.schedule().stream()
              .map(each -> each.moments().stream().map(this::scheduleItem).toList())
              .toList());
    } else if (node instanceof EplParser.TemplatePatternContext it) {
      return template(it);
    } else if (node instanceof EplParser.WithinPatternContext it) {
      return new EventExpr.Within(read(it.pattern()), seconds(it));
    } else if (node instanceof EplParser.PrefixPatternContext it) {
      return isNot(it) ? not(it) : new EventExpr.All(read(it.pattern()));
    }
    return infix((EplParser.InfixPatternContext) node);
  }

  private EventExpr not(EplParser.PrefixPatternContext node) {
    if (node.pattern() instanceof EplParser.WithinPatternContext within && isBare(within)) {
      note(
          node,
          "wait(" + limit(within) + ") and not " + text(within.pattern()),
          "it completes when that time has passed without one");
      return new EventExpr.Infix(
          "and", new EventExpr.Wait(seconds(within)), new EventExpr.Not(read(within.pattern())));
    }
    return new EventExpr.Not(read(node.pattern()));
  }

  private EventExpr infix(EplParser.InfixPatternContext node) {
    String operator = node.operator.getText();
    var left = node.pattern(0);
    var right = node.pattern(1);
    if (operator.equals("and")) {
      if (right instanceof EplParser.WithinPatternContext within && isBare(within)) {
        return window(node, within);
      } else if (afterAll(left) instanceof EplParser.WaitPatternContext wait
          && !isNot(ungrouped(right))) {
        note(
            node,
            "all (" + text(wait) + " and " + text(right) + ")",
            "it fires at most once in that time");
        return new EventExpr.All(new EventExpr.Infix(operator, read(wait), read(right)));
      }
    } else if (operator.equals("->")
        && ungrouped(right) instanceof EplParser.PrefixPatternContext not
        && isNot(not)
        && ungrouped(not.pattern()) instanceof EplParser.WithinPatternContext within
        && !isBare(within)) {
      remarks.add(
          new Remark(
              reader.place(right),
              true,
              "'%s' is true from the start, so this fires at once; to wait, write 'wait(%s) and not %s'"
                  .formatted(text(not), limit(within), text(within.pattern()))));
    }
    return new EventExpr.Infix(operator, read(left), read(right));
  }

  private EventExpr window(
      EplParser.InfixPatternContext node, EplParser.WithinPatternContext last) {
    List<EplParser.PatternContext> parts = new ArrayList<>(List.of(last.pattern()));
    var first = node.pattern(0);
    while (first instanceof EplParser.InfixPatternContext and
        && and.operator.getText().equals("and")) {
      parts.add(0, and.pattern(1));
      first = and.pattern(0);
    }
    var repeated = afterAll(first);
    parts.add(0, repeated == null ? first : repeated);
    remarks.add(
        new Remark(
            reader.place(node),
            false,
            "Read as a window: the latest of each of %s is kept for %s, until all are there%s"
                .formatted(
                    parts.stream().map(EventExprReader::text).collect(joining(", ")),
                    limit(last),
                    repeated == null ? "" : ", then starts afresh")));
    EventExpr window = new EventExpr.Window(parts.stream().map(this::read).toList(), seconds(last));
    return repeated == null ? window : new EventExpr.All(window);
  }

  private void note(ParserRuleContext node, String reading, String meaning) {
    remarks.add(new Remark(reader.place(node), false, "Read as '" + reading + "': " + meaning));
  }

  private static EplParser.@Nullable PatternContext afterAll(EplParser.PatternContext node) {
    return node instanceof EplParser.PrefixPatternContext prefix && !isNot(prefix)
        ? prefix.pattern()
        : null;
  }

  private static boolean isNot(EplParser.PatternContext node) {
    return node instanceof EplParser.PrefixPatternContext prefix
        && !prefix.operator.getText().equals("all");
  }

  private static EplParser.PatternContext ungrouped(EplParser.PatternContext node) {
    return node instanceof EplParser.GroupPatternContext group ? ungrouped(group.pattern()) : node;
  }

  private static boolean isBare(EplParser.WithinPatternContext node) {
    return node.expression() == null;
  }

  private static String limit(EplParser.WithinPatternContext node) {
    return text(node.getChild(ParserRuleContext.class, 1));
  }

  private static String text(ParserRuleContext node) {
    Interval span = Interval.of(node.getStart().getStartIndex(), node.getStop().getStopIndex());
    return Ascii.truncate(
        node.getStart().getInputStream().getText(span).replaceAll("\\s+", " "), 80, "...");
  }

  private Expr seconds(EplParser.WithinPatternContext node) {
    if (!isBare(node)) {
      return reader.expression(node.expression());
    }
    return node.literal() != null ? reader.literal(node.literal()) : reader.path(node.qualified());
  }

  private EventExpr.ScheduleItem scheduleItem(EplParser.MomentsContext node) {
    if (node.from == null) {
      Expr step =
          node.step == null
              ? new Expr.Literal(reader.place(node), 1L)
              : reader.expression(node.step);
      return new EventExpr.ScheduleItem(true, step, step);
    }
    Expr from = reader.expression(node.from);
    return new EventExpr.ScheduleItem(
        false, from, node.to == null ? from : reader.expression(node.to));
  }

  private EventExpr template(EplParser.TemplatePatternContext node) {
    return new EventExpr.Template(
        reader.place(node.qualified()),
        node.phase == null ? "" : node.phase.getText(),
        ExprReader.name(node.qualified()),
        node.qualifier().stream().map(this::condition).toList(),
        node.capture == null
            ? null
            : new EventExpr.Capture(
                reader.place(node.name()),
                ExprReader.name(node.name()),
                node.capture.getText().equals("as")));
  }

  private EventExpr.Condition condition(EplParser.QualifierContext node) {
    Place place = reader.place(node);
    if (node.expression().isEmpty()) {
      return new EventExpr.Condition(place, null, null, null, null);
    }
    Expr value = reader.expression(node.expression(0));
    if (node.open != null) {
      return new EventExpr.Condition(
          place,
          node.name() == null ? null : ExprReader.name(node.name()),
          null,
          new EventExpr.End(value, node.open.getText().equals("[")),
          new EventExpr.End(
              reader.expression(node.expression(1)), node.close.getText().equals("]")));
    } else if (node.operator != null) {
      return comparison(place, null, node.operator.getText(), value);
    } else if (node.expression(0) instanceof EplParser.InfixExpressionContext
        && value instanceof Expr.Infix infix
        && infix.left() instanceof Expr.Name field) {
      if (COMPARISONS.contains(infix.operator())) {
        return comparison(place, field.name(), infix.operator(), infix.right());
      } else if (infix.operator().equals("!=")) {
        throw SourceException.expected(
            infix.place(), "=, <, <=, >, >= or 'in' in a template", "'!='");
      }
    }
    return comparison(place, null, "=", value);
  }

  private static EventExpr.Condition comparison(
      Place place, @Nullable String field, String operator, Expr value) {
    EventExpr.End end = new EventExpr.End(value, operator.endsWith("="));
    return new EventExpr.Condition(
        place,
        field,
        operator.equals("=") ? value : null,
        operator.startsWith(">") ? end : null,
        operator.startsWith("<") ? end : null);
  }
}
