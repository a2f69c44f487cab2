package dev.procession.ejb.delivery;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import com.google.common.hash.Hashing;
import dev.procession.ejb.store.Sql;
import dev.procession.engine.chain.codec.JsonValues;
import dev.procession.engine.field.Spelling;
import dev.procession.engine.monitor.Effect;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The stored custom listeners, within one transaction. */
public record ListenerRows(Sql sql) {
  /** The kind of their destinations, whose address is the class, a space and the statement. */
  public static final String KIND = "listener";

  private static final int LONGEST_ERROR = 1000;

  /**
   * A listener that has fired.
   *
   * @param errors the calls that threw
   * @param trouble why the calls that wait cannot be made
   */
  public record Summary(
      String className,
      String statement,
      long calls,
      long errors,
      @Nullable String lastError,
      long waiting,
      @Nullable String trouble) {}

  /**
   * The call as a message of the outbox. Its binary form keeps each field's type, and its origin
   * lets an erasure find it.
   */
  static String write(Effect.Call call, Map<String, String> origin) {
    Map<String, String> message = new HashMap<>(origin);
    message.put("call", Base64.getEncoder().encodeToString(call.toBytes()));
    return JsonValues.write(message);
  }

  public static Effect.Call read(String message) {
    String packed = String.valueOf(JsonValues.readObject(message).get("call"));
    return Effect.Call.fromBytes(Base64.getDecoder().decode(packed));
  }

  long destinationOf(String address) {
    String find = "SELECT destination_id FROM listener WHERE key = ?";
    return sql.first(find, row -> row.getLong(1), keyOf(address))
        .orElseGet(
            () -> {
              Outbox outbox = new Outbox(sql);
              long added = outbox.add(KIND, Spelling.storable(address), 0);
              String insert =
                  "INSERT INTO listener (destination_id, key) VALUES (?, ?) ON CONFLICT DO NOTHING";
              if (sql.update(insert, added, keyOf(address)) == 0) {
                outbox.remove(added);
              }
              return sql.number(find, keyOf(address));
            });
  }

  public void count(String address, int calls, List<String> errors) {
    sql.update(
        """
        UPDATE listener SET calls = calls + ?, errors = errors + ?, last_error = coalesce(?, last_error)
        WHERE key = ?
        """,
        calls,
        errors.size(),
        errors.isEmpty()
            ? null
            : Spelling.storable(
                Ascii.truncate(errors.get(errors.size() - 1), LONGEST_ERROR, "...")),
        keyOf(address));
  }

  public List<Summary> list() {
    return sql.list(
        """
        SELECT split_part(address, ' ', 1), substr(address, strpos(address, ' ') + 1), calls, errors,
               last_error, (SELECT count(*) FROM outbox WHERE destination_id = d.id), last_failure
        FROM listener JOIN destination d ON d.id = destination_id ORDER BY address
        """,
        row ->
            new Summary(
                row.getString(1),
                row.getString(2),
                row.getLong(3),
                row.getLong(4),
                row.getString(5),
                row.getLong(6),
                row.getString(7)));
  }

  private static byte[] keyOf(String address) {
    return Hashing.murmur3_128().hashString(Spelling.storable(address), UTF_8).asBytes();
  }
}
