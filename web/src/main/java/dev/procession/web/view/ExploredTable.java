package dev.procession.web.view;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.procession.ejb.analysis.Analysis;
import dev.procession.ejb.analysis.fact.AnswerTooLargeException;
import dev.procession.ejb.delivery.view.ViewPart;
import dev.procession.engine.field.Column;
import dev.procession.engine.kpi.Period;
import dev.procession.engine.kpi.Share;
import dev.procession.engine.model.filter.Exploration;
import dev.procession.engine.model.filter.Fields;
import dev.procession.engine.wording.Wording;
import dev.procession.web.explore.ExploreChoices;
import dev.procession.web.explore.GroupRow;
import dev.procession.web.explore.GroupTable;
import dev.procession.web.explore.Histogram;
import dev.procession.web.filter.FilterBar;
import dev.procession.web.http.CsvTable;
import dev.procession.web.kpi.Headline;
import dev.procession.web.view.ViewTable.Entry;
import dev.procession.web.view.ViewTable.Heading;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads a table of Explore for a view. It has few enough columns for a phone.
 *
 * @param bar with the table's choices in its address
 */
record ExploredTable(ViewPart part, FilterBar bar, Analysis analysis) {
  ViewFigures.Section read() {
    ViewQuery asked = ViewQuery.of(part.text());
    ExploreChoices choices = ExploreChoices.of(bar, analysis);
    // Explore would show another measure in its place, which no reader of a mail expects.
    if (!choices.view().measure().equals(asked.first("measure"))
        || !choices.view().function().equals(asked.first("function"))) {
      return new ViewFigures.Missing(
          words().title(part), "The process no longer has what this table measures.");
    }
    List<String> warnings =
        Stream.concat(
                ViewWords.problems(bar).stream().map(ViewTable::leftOut),
                choices.problems().stream().map(problem -> problem + " any more."))
            .toList();
    try {
      String of = Exploration.valueOf(choices.view().measure());
      return of != null && choices.isHistogram()
          ? ranges(Histogram.read(bar, of, analysis), warnings)
          : groups(GroupTable.read(analysis, bar, choices, asked.first("sort")), warnings);
    } catch (AnswerTooLargeException e) {
      return new ViewFigures.Missing(
          words().title(part), "It has too many rows to compare. A filter would bring it back.");
    }
  }

  private ViewTable groups(GroupTable table, List<String> warnings) {
    Headline headline = table.headline();
    List<Heading> headings = new ArrayList<>();
    headings.add(new Heading(ViewWords.joined(table.by().stream().map(Fields::label)), false));
    headings.add(
        new Heading(table.before() == null ? headline.kpi().title() : headline.period(), true));
    String compared = "";
    if (table.before() != null) {
      headings.addAll(List.of(new Heading("Before", true), new Heading("Change", true)));
      compared = "Compared with " + table.earlier();
    } else if (table.hasCounts()) {
      headings.add(new Heading("Instances", true));
    }
    GroupRow total = table.total();
    return new ViewTable(
        words().title(part),
        ViewWords.joined(Stream.of(scope(headline.kpi().period()), compared)),
        bar.address(),
        headings,
        table.rows().stream()
            .limit(ViewTable.MOST_SHOWN)
            .map(row -> row(table, table.name(row), row))
            .toList(),
        total.instances() + total.instancesBefore() == 0 ? List.of() : row(table, "Total", total),
        table.rows().size(),
        csv(table),
        warnings);
  }

  /** Explore's own file has times in UTC. */
  private CsvTable csv(GroupTable table) {
    CsvTable whole = table.csv();
    return new CsvTable(
        whole.name(),
        whole.header(),
        Iterables.transform(whole.rows(), row -> inZone(row, table.by())));
  }

  private List<@Nullable Object> inZone(List<? extends @Nullable Object> row, List<String> by) {
    List<@Nullable Object> cells = new ArrayList<>(row);
    for (int index = 0; index < by.size(); index++) {
      Column column = bar.model().vocabulary().values().get(by.get(index));
      if (column != null
          && column.kind() == Column.Kind.TIME
          && cells.get(index) instanceof String member
          && !member.equals(Share.NONE)) {
        cells.set(index, CsvTable.time(Instant.parse(member), bar.model().zone()));
      }
    }
    return cells;
  }

  private static List<Entry> row(GroupTable table, String name, GroupRow row) {
    List<Entry> cells = new ArrayList<>(List.of(Entry.of(name)));
    cells.add(
        Entry.of(
            table.headline().text(row.value()),
            row.instances() == 0 ? null : table.behind(row, false)));
    if (table.before() != null) {
      cells.add(Entry.of(table.headline().text(row.before())));
      cells.add(new Entry(table.change(row), null, table.tone(row)));
    } else if (table.hasCounts()) {
      cells.add(Entry.of(Wording.number(row.instances())));
    }
    return cells;
  }

  private ViewTable ranges(Histogram histogram, List<String> warnings) {
    List<Histogram.Bar> bars = histogram.bars();
    return new ViewTable(
        words().title(part),
        scope(requireNonNullElse(bar.period(), Period.ALL)),
        bar.address(),
        List.of(
            new Heading(histogram.name(), false),
            new Heading("Instances", true),
            new Heading("Share", true)),
        bars.stream()
            .map(
                each ->
                    List.of(
                        Entry.of(each.range()),
                        Entry.of(Wording.number(each.instances()), each.link()),
                        Entry.of(
                            Wording.ratio(100 * each.instances(), histogram.instances()) + "%")))
            .toList(),
        List.of(),
        bars.size(),
        new CsvTable(
            histogram.name(),
            List.of(histogram.name(), "Instances"),
            Lists.transform(bars, each -> CsvTable.row(each.range(), each.instances()))),
        warnings);
  }

  private String scope(Period period) {
    return ViewWords.joined(
        Stream.concat(
            Stream.of(words().dated(period, analysis.selection().now())),
            ViewWords.conditions(bar).stream()));
  }

  private ViewWords words() {
    return new ViewWords(bar.model());
  }
}
