package dev.procession.ejb.analysis.query;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.procession.ejb.analysis.fact.FactColumns;
import dev.procession.ejb.analysis.fact.Query;
import dev.procession.engine.field.Column;
import dev.procession.engine.kpi.AdHoc;
import dev.procession.engine.kpi.Interval;
import dev.procession.engine.kpi.Measure;
import dev.procession.engine.kpi.Placement;
import dev.procession.engine.kpi.StandardKpis;
import dev.procession.engine.model.filter.Filter;
import dev.procession.engine.model.filter.FilterReader;
import dev.procession.engine.model.filter.Vocabulary;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where the facts hold one measure's shares. The model has evaluated them, so no expression of its
 * is ever put into SQL.
 */
public final class Shares {
  private static final NumberSql OF_STEP =
      new NumberSql(Query.of("whole"), Query.of("fraction"), Query.of("rest"));

  private final Selection selection;
  private final Measure measure;

  /** The model's measure that has the shares; null where they are a value or a field. */
  private final @Nullable Measure stored;

  private final Placement placement;

  public Shares(Selection selection, Measure measure) {
    this.selection = selection;
    this.measure = measure;
    AdHoc adHoc = measure.adHoc();
    stored = adHoc == null ? measure : adHoc.shares();
    placement = selection.model().placement(measure);
  }

  /** Whether an instance can have several. */
  public boolean areOfSteps() {
    return placement == Placement.STEP;
  }

  public NumberSql value() {
    if (stored != null) {
      return areOfSteps()
          ? OF_STEP
          : NumberSql.stored(selection.facts().columns(), FactColumns.shareOf(stored));
    }
    ValueSql aggregated = aggregated();
    return aggregated == null || measure.function() == Measure.Function.DISTINCT
        ? NumberSql.whole(Query.of("1::BIGINT"))
        : aggregated.number();
  }

  /** The value or field that a measure with no stored shares is a function of. */
  public @Nullable ValueSql aggregated() {
    String of = measure.adHoc() == null ? null : measure.adHoc().of();
    return of == null ? null : selection.value(of);
  }

  /** The local hour in which a share lies. */
  public Query hour() {
    return switch (placement) {
      case STARTED -> Query.of("started_hour");
      case ENDED -> Query.of("ended_hour");
      case STEP -> Query.of("hour");
      case METRIC ->
          requireNonNullElse(
              selection
                  .facts()
                  .columns()
                  .find(FactColumns.shareOf(requireNonNull(stored)), FactColumns.Piece.HOUR),
              NumberSql.NO_NUMBER);
    };
  }

  /** For a count of open instances, the hour in which one ceases to be open. */
  public Query closingHour() {
    return Query.of(
        StandardKpis.IN_PROGRESS.definition().equals(stored) ? "latest_hour" : "ended_hour");
  }

  /**
   * What follows {@code FROM}, for a row for each share of the selection that meets a condition.
   */
  public Query rows(Query condition) {
    Query instances = Query.of("? AND ?", selection.condition(), ownFilter());
    return areOfSteps()
        ? Query.of(
            "steps JOIN (SELECT * FROM facts WHERE ?) USING (key) WHERE ? AND ?",
            instances,
            isShare(),
            condition)
        : Query.of("facts WHERE ? AND ? AND ?", instances, isShare(), condition);
  }

  /**
   * Like {@link #rows}, but it may also have rows in which the value is absent. Measures that have
   * the same can be read in one query.
   */
  public Query candidates() {
    return areOfSteps() || measure.function() == Measure.Function.DISTINCT
        ? rows(Query.TRUE)
        : Query.of("facts WHERE ? AND ?", selection.condition(), ownFilter());
  }

  /** Holds for the shares that make the value of an interval. */
  public Query countIn(Interval interval) {
    if (measure.function() != Measure.Function.OPEN) {
      return selection.hours().within(hour(), interval);
    }
    Query end = Query.number(selection.hours().bound(interval.to()));
    return Query.of("? < ? AND coalesce(? >= ?, true)", hour(), end, closingHour(), end);
  }

  /** Holds for the rows of {@code facts} that have a share in an interval, with some members. */
  public Query ofInstance(Interval interval, Map<String, String> members) {
    List<Query> ofShare = new ArrayList<>(List.of(isShare(), countIn(interval)));
    List<Query> ofInstance = new ArrayList<>(List.of(ownFilter()));
    members.forEach(
        (name, member) -> {
          if (isOfStep(name)) {
            ofShare.add(Query.of("? = ?", memberOfStep(name), member));
          } else {
            ofInstance.add(hasMember(selection.value(name), member));
          }
        });
    ofInstance.add(
        areOfSteps()
            ? Query.of("key IN (SELECT key FROM steps WHERE ?)", Query.all(ofShare))
            : Query.all(ofShare));
    return Query.all(ofInstance);
  }

  private Query hasMember(ValueSql value, String member) {
    return value.column().kind() == Column.Kind.STRING
        ? value.isAmong(List.of(member))
        : value.meets(
            selection.model().vocabulary().condition(value.column().name() + "=" + member).match());
  }

  /** A step has the members of its KPI's own dimensions, and all others are its instance's. */
  public Dimension dimension(String name) {
    return isOfStep(name)
        ? Dimension.ofText(memberOfStep(name))
        : selection.value(name).dimension();
  }

  private boolean isOfStep(String dimension) {
    return areOfSteps() && requireNonNull(stored).dimensions().contains(dimension);
  }

  private Query memberOfStep(String dimension) {
    return Query.of(
        "members[?]", Query.number(requireNonNull(stored).dimensions().indexOf(dimension) + 1L));
  }

  private Query isShare() {
    if (areOfSteps()) {
      return Query.of("measure = ?", requireNonNull(stored).name());
    }
    ValueSql aggregated = aggregated();
    Query present =
        measure.function() == Measure.Function.DISTINCT && aggregated != null
            ? aggregated.dimension().parts().get(0)
            : value().whole();
    return Query.of("? IS NOT NULL AND ? IS NOT NULL", present, hour());
  }

  private Query ownFilter() {
    AdHoc adHoc = measure.adHoc();
    if (adHoc == null) {
      return Query.TRUE;
    }
    Vocabulary vocabulary = selection.model().vocabulary();
    return selection
        .of(
            adHoc.filters().stream()
                .map(each -> FilterReader.read(vocabulary, each, selection.now()).whole())
                .reduce(Filter.NONE, Filter::and))
        .condition();
  }
}
