package dev.procession.ejb.delivery;

import dev.procession.ejb.store.CopyRows;
import dev.procession.ejb.store.Sql;

/** New messages for the outbox, written in their order and in bulk, within one transaction. */
public final class OutboxWriter {
  private static final int BUFFER_CHARACTERS = 4 << 20;

  private final Sql sql;
  private CopyRows rows = new CopyRows(2);
  private long buffered;

  public OutboxWriter(Sql sql) {
    this.sql = sql;
  }

  public void add(long destination, String json) {
    rows.row().bigint(destination).text(json);
    buffered += json.length();
    if (buffered >= BUFFER_CHARACTERS) {
      flush();
    }
  }

  public void flush() {
    if (buffered > 0) {
      sql.copy("COPY outbox (destination_id, message) FROM STDIN (FORMAT binary)", rows);
      rows = new CopyRows(2);
      buffered = 0;
    }
  }
}
