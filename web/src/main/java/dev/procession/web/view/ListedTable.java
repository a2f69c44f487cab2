package dev.procession.web.view;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Lists;
import dev.procession.ejb.delivery.view.ViewPart;
import dev.procession.engine.field.Column;
import dev.procession.engine.model.filter.Fields;
import dev.procession.engine.model.filter.Filter;
import dev.procession.engine.wording.Wording;
import dev.procession.web.filter.FilterBar;
import dev.procession.web.http.CsvTable;
import dev.procession.web.instance.InstanceAnswer;
import dev.procession.web.instance.InstanceList;
import dev.procession.web.instance.ValueWording;
import dev.procession.web.page.Links;
import dev.procession.web.view.ViewTable.Entry;
import dev.procession.web.view.ViewTable.Heading;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes a view's table of the first rows of a list. Only its file has all the list's columns. */
record ListedTable(ViewPart part, InstanceList list) {
  /** Beside the ID and the start, this many fit on a phone. */
  private static final int MOST_VALUES = 2;

  ViewTable table() {
    FilterBar bar = list.bar();
    List<InstanceAnswer> instances = requireNonNull(list.instances()).items();
    List<Column> columns = shownColumns();
    List<Heading> headings = new ArrayList<>(List.of(new Heading("Instance", false)));
    columns.forEach(
        column ->
            headings.add(new Heading(Fields.label(column.name()), ValueWording.isAmount(column))));
    headings.add(new Heading("Started", false));
    return new ViewTable(
        new ViewWords(bar.model()).title(part),
        ViewWords.joined(
            Stream.concat(
                Stream.of(bar.period() == null ? "Started at any time" : ""),
                bar.filter().parts().stream().map(Filter.Part::words))),
        bar.address(),
        headings,
        instances.stream().limit(ViewTable.MOST_SHOWN).map(each -> row(each, columns)).toList(),
        List.of(),
        requireNonNull(bar.counts()).chosen(),
        csv(instances),
        ViewWords.problems(bar).stream().map(ViewTable::leftOut).toList());
  }

  /** The one that it is sorted by comes first. */
  private List<Column> shownColumns() {
    Column sorted = list.order().column();
    return Stream.concat(
            Stream.of(sorted).filter(column -> !column.name().matches("instance|started|@.*")),
            list.columns().stream().filter(column -> !column.name().equals(sorted.name())))
        .limit(MOST_VALUES)
        .toList();
  }

  private List<Entry> row(InstanceAnswer instance, List<Column> columns) {
    List<Entry> cells =
        new ArrayList<>(
            List.of(Entry.of(instance.id(), Links.instance(instance.process(), instance.id()))));
    columns.forEach(column -> cells.add(Entry.of(text(instance, column))));
    cells.add(Entry.of(started(instance.started())));
    return cells;
  }

  /** The day is enough, unless the list is in the order of the starts. */
  private String started(@Nullable Instant time) {
    return time == null || list.order().column().name().equals("started")
        ? list.values().time(time)
        : Wording.pattern("d MMM uuuu").format(time.atZone(list.bar().model().zone()));
  }

  private String text(InstanceAnswer instance, Column column) {
    if (instance.values().containsKey(column.name())) {
      return list.values().text(instance, column);
    }
    return switch (column.name()) {
      case "status" -> Wording.label(instance.status());
      case "events" -> Wording.number(instance.events());
      case "age" -> ValueWording.age(instance);
      default -> Wording.ABSENT;
    };
  }

  private CsvTable csv(List<InstanceAnswer> instances) {
    List<Column> columns = list.columns();
    List<String> header =
        new ArrayList<>(List.of("Instance", "Status", "Started", "Ended", "Events"));
    columns.forEach(
        column ->
            header.add(Fields.label(column.name()) + (column.isDuration() ? " (seconds)" : "")));
    return new CsvTable(
        list.bar().process(), header, Lists.transform(instances, each -> cells(each, columns)));
  }

  private List<@Nullable Object> cells(InstanceAnswer instance, List<Column> columns) {
    ZoneId zone = list.bar().model().zone();
    List<@Nullable Object> cells =
        new ArrayList<>(
            CsvTable.row(
                instance.id(),
                instance.status(),
                CsvTable.time(instance.started(), zone),
                CsvTable.time(instance.ended(), zone),
                instance.events()));
    for (Column column : columns) {
      JsonNode value = instance.values().get(column.name());
      boolean isTime = column.kind() == Column.Kind.TIME && value != null && value.isTextual();
      cells.add(
          isTime ? CsvTable.time(Instant.parse(requireNonNull(value).asText()), zone) : value);
    }
    return cells;
  }
}
