package dev.procession.web.explore;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import dev.procession.ejb.analysis.Analysis;
import dev.procession.ejb.analysis.Breakdowns;
import dev.procession.engine.kpi.Interval;
import dev.procession.engine.kpi.Kpi;
import dev.procession.engine.kpi.KpiReader;
import dev.procession.engine.kpi.Measure;
import dev.procession.engine.kpi.Placement;
import dev.procession.engine.kpi.Totals;
import dev.procession.engine.model.filter.Fields;
import dev.procession.engine.model.filter.Periods;
import dev.procession.engine.wording.Wording;
import dev.procession.web.filter.FilterBar;
import dev.procession.web.filter.Members;
import dev.procession.web.http.CsvTable;
import dev.procession.web.kpi.Headline;
import dev.procession.web.kpi.PeriodChange;
import dev.procession.web.kpi.Tiles;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A measure by up to two dimensions, with all its rows.
 *
 * @param before null where nothing is compared
 * @param rows none where there is no dimension
 */
public record GroupTable(
    Headline headline,
    List<String> by,
    PeriodChange.@Nullable Before before,
    RowOrder order,
    List<GroupRow> rows,
    GroupRow total) {
  /**
   * Reads a table, all from the facts, so that the total is exact and agrees with the rows.
   *
   * @throws AnswerTooLargeException if it has too many rows
   */
  public static GroupTable read(
      Analysis analysis, FilterBar bar, ExploreChoices choices, String sort) {
    Kpi kpi = bar.inPeriod(choices.measured());
    Headline headline = tiles(analysis, bar).headline(kpi);
    List<String> by = choices.view().by();
    Breakdowns breakdowns = analysis.kpis();
    Instant now = analysis.selection().now();
    PeriodChange.Before before = PeriodChange.before(headline, now);
    BigDecimal ofNone = new Totals().value(kpi).value();
    Function<List<String>, List<GroupRow>> rows =
        dimensions ->
            GroupRow.join(
                breakdowns.groups(kpi, headline.interval(), dimensions),
                before == null ? null : breakdowns.groups(kpi, before.interval(), dimensions),
                ofNone);
    RowOrder order = RowOrder.of(sort, kpi, by.size(), before != null);
    return new GroupTable(
        headline,
        by,
        before,
        order,
        by.isEmpty() ? List.of() : order.sorted(rows.apply(by)),
        rows.apply(List.of()).stream()
            .findFirst()
            .orElse(new GroupRow(List.of(), ofNone, 0, before == null ? null : ofNone, 0)));
  }

  static Tiles tiles(Analysis analysis, FilterBar bar) {
    KpiReader reader =
        new KpiReader(analysis.kpis(), bar.model().zone(), analysis.selection().now());
    return new Tiles(bar.model(), reader, Breakdowns.NONE, bar.links());
  }

  /** Such as "By priority and region". */
  public String title() {
    return by.isEmpty()
        ? "In all"
        : by.stream().map(Fields::words).collect(joining(" and ", "By ", ""));
  }

  /** Whether the value is more than the number of instances, so that each needs a column. */
  public boolean hasCounts() {
    return !(headline.kpi().definition() instanceof Measure only
        && only.function() == Measure.Function.COUNT
        && headline.model().placement(only) != Placement.STEP);
  }

  /** Whether it counts what is open at one moment. */
  public boolean countsOpen() {
    return headline.kpi().measures().stream()
        .anyMatch(each -> each.function() == Measure.Function.OPEN);
  }

  /** The period before, in words. */
  public String earlier() {
    ZoneId zone = headline.model().zone();
    return Periods.words(requireNonNull(before).interval(), zone);
  }

  /** Why nothing is compared. */
  public String whyNotCompared() {
    return headline.interval().isOpenAtStart() || headline.interval().isOpenAtEnd()
        ? "Pick a period above, such as a quarter, to compare it with the one before."
        : "This period is compared with the one before once six hours of it have passed.";
  }

  public String member(int dimension, String member) {
    return Members.words(member, headline.model(), by.get(dimension));
  }

  /** All the members of a row. */
  public String name(GroupRow row) {
    return IntStream.range(0, row.members().size())
        .mapToObj(index -> member(index, row.members().get(index)))
        .collect(joining(" · "));
  }

  /** Such as "▲ 3.5 points". */
  public String change(GroupRow row) {
    BigDecimal change = row.change();
    return change == null ? Wording.ABSENT : PeriodChange.absolute(headline, change);
  }

  /** Such as "12%", or empty. */
  public String relativeChange(GroupRow row) {
    BigDecimal change = row.change();
    return change == null
        ? ""
        : PeriodChange.relative(headline, change, requireNonNull(row.before()));
  }

  public String tone(GroupRow row) {
    BigDecimal change = row.change();
    return change == null ? "" : PeriodChange.tone(headline.kpi().goal(), change);
  }

  /** The address of the instances behind a row's value, in the period or in the one before. */
  public String behind(GroupRow row, boolean earlier) {
    return headline.instances(interval(earlier), members(row));
  }

  /** The address of as many instances as a row counts. */
  public String counted(GroupRow row, boolean earlier) {
    return headline.counted(interval(earlier), members(row));
  }

  /** The address of this page with only the instances of a row, in either period. */
  public String narrowed(GroupRow row) {
    return headline.narrowed(Interval.ALL, members(row));
  }

  private Interval interval(boolean earlier) {
    return earlier ? requireNonNull(before).interval() : headline.interval();
  }

  private Map<String, String> members(GroupRow row) {
    Map<String, String> members = new LinkedHashMap<>();
    for (int index = 0; index < row.members().size(); index++) {
      members.put(by.get(index), row.members().get(index));
    }
    return members;
  }

  /** All rows, with members and values as the API has them. */
  public CsvTable csv() {
    Kpi kpi = headline.kpi();
    String unit = kpi.isDuration() ? "seconds" : kpi.unit();
    String value = kpi.title() + (unit == null ? "" : " (" + unit + ")");
    List<String> header = new ArrayList<>(Lists.transform(by, Fields::label));
    header.addAll(List.of(value + ", " + headline.period(), "Instances behind it"));
    if (before != null) {
      header.addAll(List.of(value + ", " + earlier(), "Instances behind that", "Change"));
    }
    return new CsvTable(
        headline.model().process() + "-explore",
        header,
        Lists.transform(
            by.isEmpty() ? List.of(total) : rows,
            row -> {
              List<@Nullable Object> cells = new ArrayList<>(row.members());
              cells.addAll(CsvTable.row(row.value(), row.instances()));
              if (before != null) {
                cells.addAll(CsvTable.row(row.before(), row.instancesBefore(), row.change()));
              }
              return cells;
            }));
  }
}
