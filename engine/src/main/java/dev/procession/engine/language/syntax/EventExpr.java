package dev.procession.engine.language.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** An event expression, after {@link EventExprReader} has rewritten the special forms. */
public sealed interface EventExpr {

  /** A template; {@code phase} is empty, {@code unmatched} or {@code completed}. */
  record Template(
      Place place, String phase, String type, List<Condition> conditions, @Nullable Capture capture)
      implements EventExpr {}

  record Wait(Expr seconds) implements EventExpr {}

  record At(Place place, List<List<ScheduleItem>> places) implements EventExpr {}

  record Within(EventExpr operand, Expr seconds) implements EventExpr {}

  record Not(EventExpr operand) implements EventExpr {}

  record All(EventExpr operand) implements EventExpr {}

  record Infix(String operator, EventExpr left, EventExpr right) implements EventExpr {}

  /** The sliding {@code X and Y within t}. */
  record Window(List<EventExpr> operands, Expr seconds) implements EventExpr {}

  /** {@code as name}, which declares, or {@code :name}, which assigns. */
  record Capture(Place place, String name, boolean declares) {}

  /**
   * A qualifier. With neither a value nor an end it is {@code *}.
   *
   * @param field null if it goes by position
   */
  record Condition(
      Place place,
      @Nullable String field,
      @Nullable Expr value,
      @Nullable End low,
      @Nullable End high) {}

  /** One end of a range. */
  record End(Expr value, boolean included) {}

  /** In an {@code at}: the multiples of {@code first}, or the span from there to {@code last}. */
  record ScheduleItem(boolean multiples, Expr first, Expr last) {}
}
