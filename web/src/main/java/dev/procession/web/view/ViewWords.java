package dev.procession.web.view;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.procession.ejb.delivery.view.ViewContent;
import dev.procession.ejb.delivery.view.ViewPart;
import dev.procession.engine.kpi.Kpi;
import dev.procession.engine.kpi.Period;
import dev.procession.engine.model.Model;
import dev.procession.engine.model.filter.Exploration;
import dev.procession.engine.model.filter.Fields;
import dev.procession.engine.model.filter.Filter;
import dev.procession.engine.model.filter.Periods;
import dev.procession.engine.wording.Wording;
import dev.procession.web.filter.FilterBar;
import dev.procession.web.kpi.KeptView;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/** Puts a view and its parts into words, without reading a figure. */
public record ViewWords(Model model) {
  /** Such as "Previous week · Region is North". */
  public String scope(ViewContent view) {
    FilterBar bar = FilterBar.of(model, ViewQuery.of(view.query()).suffix());
    return joined(Stream.concat(Stream.of(period(bar)), conditions(bar).stream()));
  }

  /** A view's period. */
  public String period(FilterBar bar) {
    Period period = bar.period();
    return period == null ? "Each KPI in its own period" : Periods.words(period, model.zone());
  }

  /**
   * A period with the days that it stands for, such as "Previous week, 5 Jan 2026 – 11 Jan 2026".
   */
  String dated(Period period, Instant now) {
    String words = Periods.words(period, model.zone());
    return period instanceof Period.Moving
        ? words + ", " + Periods.words(period.interval(now, model.zone()), model.zone())
        : words;
  }

  /** The parts of a filter, without its period. */
  public static List<String> conditions(FilterBar bar) {
    return bar.filter().atAnyTime().parts().stream().map(Filter.Part::words).toList();
  }

  /** Why parts of a filter or its period are left out. */
  static List<String> problems(FilterBar bar) {
    return Stream.concat(Stream.ofNullable(bar.picker().problem()), bar.problems().stream())
        .toList();
  }

  /** Such as "Revenue by region". */
  public String title(ViewPart part) {
    if (part.kind() == ViewPart.Kind.TILE) {
      return model.kpi(part.text()).map(Kpi::title).orElse(Wording.label(part.text()));
    }
    ViewQuery query = ViewQuery.of(part.text());
    if (part.kind() == ViewPart.Kind.LIST) {
      return listTitle(query);
    }
    KeptView table = query.explored(model);
    if (table.isHistogram()) {
      return Fields.label(requireNonNullElse(Exploration.valueOf(query.first("measure")), ""))
          + " in ranges";
    }
    return table.measure() + (table.dimensions().isEmpty() ? "" : " by " + table.dimensions());
  }

  /** What kind of part it is, with the filter and period that it has of its own. */
  public String detail(ViewPart part) {
    if (part.kind() == ViewPart.Kind.TILE) {
      return model.kpi(part.text()).isPresent() ? "Tile" : "The model no longer has this KPI";
    }
    FilterBar bar = FilterBar.of(model, ViewQuery.of(part.text()).suffix());
    return joined(
        Stream.concat(
            Stream.of(part.kind() == ViewPart.Kind.TABLE ? "Table" : "List"),
            bar.filter().parts().stream().map(Filter.Part::words)));
  }

  static String joined(Stream<String> words) {
    return words.filter(each -> !each.isEmpty()).collect(joining(" · "));
  }

  private String listTitle(ViewQuery query) {
    String status = query.first("status");
    String instances = status.isEmpty() ? "Instances" : Wording.label(status) + " instances";
    String sort = query.first("sort").replaceFirst("^-", "");
    if (sort.isEmpty()) {
      return instances + ", the latest first";
    }
    String column =
        sort.startsWith("@")
            ? title(new ViewPart(ViewPart.Kind.TILE, sort.substring(1)))
            : Fields.words(sort);
    return instances + " by " + column;
  }
}
