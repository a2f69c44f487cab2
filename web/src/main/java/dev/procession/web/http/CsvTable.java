package dev.procession.web.http;

import dev.procession.engine.logfile.export.LogFormat;
import dev.procession.engine.logfile.export.TableWriter;
import jakarta.ws.rs.core.Response;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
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

  /** RFC 3339 in a zone. The offset is cut to minutes, since the format has no more. */
  public static @Nullable String time(@Nullable Instant time, ZoneId zone) {
    if (time == null) {
      return null;
    }
    int minutes = zone.getRules().getOffset(time).getTotalSeconds() / 60;
    ZoneOffset offset = ZoneOffset.ofTotalSeconds(60 * minutes);
    return time.plusSeconds(offset.getTotalSeconds()).toString().replace("Z", offset.getId());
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
