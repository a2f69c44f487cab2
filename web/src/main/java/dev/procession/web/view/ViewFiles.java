package dev.procession.web.view;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.procession.ejb.delivery.mail.Mail;
import dev.procession.engine.kpi.Interval;
import dev.procession.engine.kpi.Kpi;
import dev.procession.engine.kpi.PeriodEnd;
import dev.procession.engine.logfile.export.TableWriter;
import dev.procession.engine.wording.Wording;
import dev.procession.web.http.CsvTable;
import dev.procession.web.kpi.Headline;
import java.io.ByteArrayOutputStream;
import java.io.OutputStreamWriter;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/** The CSV files of a view's mail: one for its tiles, and one for each table and list. */
final class ViewFiles {
  static final int MOST_ROWS = 5_000;

  /** With ten tables, the mail stays under what mail servers commonly take. */
  private static final int MOST_BYTES = 500_000;

  private final List<Mail.CsvFile> files = new ArrayList<>();
  private final IdentityHashMap<ViewTable, Integer> rowsWritten = new IdentityHashMap<>();

  ViewFiles(ViewFigures figures) {
    if (!figures.headlines().isEmpty()) {
      add("KPIs", ofTiles(figures.headlines()));
    }
    for (ViewFigures.Section section : requireNonNull(figures.sections())) {
      if (section instanceof ViewTable table) {
        rowsWritten.put(table, add(table.title(), table.csv()));
      }
    }
  }

  List<Mail.CsvFile> all() {
    return files;
  }

  /** Says which rows a table's file has, unless the mail and the file both have all. */
  String note(ViewTable table) {
    int written = requireNonNull(rowsWritten.get(table));
    if (written < table.size()) {
      return (table.cut()
              + " The attached file has only the first "
              + Wording.number(written)
              + ".")
          .strip();
    }
    return table.cut().isEmpty() ? "" : table.cut() + " The attached file has all.";
  }

  /** Returns how many of its rows the file has. The number in its name keeps equal titles apart. */
  private int add(String title, CsvTable table) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    TableWriter writer = new TableWriter(new OutputStreamWriter(bytes, UTF_8));
    writer.row(table.header());
    int rows = 0;
    for (List<? extends @Nullable Object> row : Iterables.limit(table.rows(), MOST_ROWS)) {
      writer.row(row);
      rows++;
      Uncheck.run(writer::flush);
      if (bytes.size() >= MOST_BYTES) {
        break;
      }
    }
    Uncheck.run(writer::flush);
    files.add(new Mail.CsvFile((files.size() + 1) + " " + title, bytes.toString(UTF_8)));
    return rows;
  }

  private static CsvTable ofTiles(List<Headline> headlines) {
    return new CsvTable(
        "kpis",
        List.of("KPI", "From", "Until", "Value", "Heading for", "Unit", "Target", "Status"),
        Lists.transform(headlines, ViewFiles::row));
  }

  private static List<@Nullable Object> row(Headline headline) {
    Kpi kpi = headline.kpi();
    Interval interval = headline.interval();
    PeriodEnd end = headline.standing().end();
    ZoneId zone = headline.model().zone();
    return CsvTable.row(
        kpi.title(),
        CsvTable.time(interval.isOpenAtStart() ? null : interval.from(), zone),
        CsvTable.time(interval.isOpenAtEnd() ? null : interval.to(), zone),
        headline.value() == null ? null : headline.value().stripTrailingZeros(),
        end == null ? null : end.expected(),
        kpi.isDuration() ? "seconds" : kpi.unit(),
        kpi.goal().target(),
        headline.verdict());
  }
}
