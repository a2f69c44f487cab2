package dev.procession.web.http;

import dev.procession.engine.logfile.export.LogFormat;
import dev.procession.engine.logfile.export.TableWriter;
import jakarta.ws.rs.core.Response;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table of figures, as a file for spreadsheets. */
public record CsvTable(
    String name, List<String> header, Iterable<? extends List<? extends @Nullable Object>> rows) {
  /** Whether a request asks for CSV in the place of JSON. */
  public static boolean isWanted(Parameters parameters) {
    return "csv".equals(parameters.oneOf("format", List.of("json", "csv")));
  }

  /** A row, whose cells may be null. */
  public static List<@Nullable Object> row(@Nullable Object... cells) {
    return Arrays.asList(cells);
  }

  public Response answer(Parameters parameters) {
    return new Download(
            name + ".csv",
            LogFormat.CSV.mediaType(),
            out -> {
              TableWriter table = new TableWriter(out);
              table.row(header);
              rows.forEach(table::row);
              table.flush();
            })
        .answer(parameters);
  }
}
