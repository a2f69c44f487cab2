package dev.procession.engine.logfile;

import com.google.common.base.Strings;
import dev.procession.api.Event;
import dev.procession.engine.logfile.ImportReport.BadRow;
import dev.procession.engine.logfile.row.LogLayout;
import dev.procession.engine.logfile.row.RowSink;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Hands a log's events on in batches of bounded size, and keeps count. */
final class Batches implements RowSink {
  private static final int MOST_EVENTS = 4_000;
  private static final int MOST_CHARACTERS = 1 << 20;
  private static final int BAD_ROWS_KEPT = 1_000;

  private final Consumer<List<Event>> store;
  private final Consumer<BadRow> onBadRow;
  private final List<BadRow> firstBadRows = new ArrayList<>();
  private List<Event> batch = new ArrayList<>();
  private long characters;
  private long events;
  private long badRows;

  Batches(Consumer<List<Event>> store, Consumer<BadRow> onBadRow) {
    this.store = store;
    this.onBadRow = onBadRow;
  }

  @Override
  public void event(Event event) {
    batch.add(event);
    events++;
    characters += Strings.nullToEmpty(event.data()).length();
    event.extensions().values().forEach(value -> characters += value.toString().length());
    if (batch.size() >= MOST_EVENTS || characters >= MOST_CHARACTERS) {
      flush();
    }
  }

  @Override
  public void badRow(long line, String reason) {
    BadRow row = new BadRow(line, reason);
    if (badRows++ < BAD_ROWS_KEPT) {
      firstBadRows.add(row);
    }
    onBadRow.accept(row);
  }

  ImportReport finish(LogLayout layout) {
    flush();
    return new ImportReport(
        layout.format(),
        layout.columns(),
        layout.notes(),
        events,
        badRows,
        List.copyOf(firstBadRows));
  }

  private void flush() {
    if (!batch.isEmpty()) {
      store.accept(batch);
      batch = new ArrayList<>();
      characters = 0;
    }
  }
}
