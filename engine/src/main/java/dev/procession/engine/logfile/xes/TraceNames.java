package dev.procession.engine.logfile.xes;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import dev.procession.engine.logfile.row.RowEvents;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Makes IDs for traces that have no name. A trace's place in the file would not do: the first trace
 * of the next file would join it. So the ID is a hash of how the trace begins, which stays the same
 * in a later export. Logs hold these IDs, so the hash must never change.
 */
final class TraceNames {
  private static final Pattern ID_KEY =
      Pattern.compile(
          "(?i:(^|[^a-z])(case|trace)?(id|no|nr|number|key)|^(case|trace|name))$|[a-z](Id|ID)$");

  private long count;

  /** Whether the attribute of a trace has a key such as "Order ID". */
  static boolean mayBeId(XesAttribute attribute) {
    return ID_KEY.matcher(attribute.key()).find();
  }

  String next(List<XesAttribute> ofTrace, List<XesAttribute> firstEvent, RowEvents events) {
    count++;
    Hasher hasher = Hashing.murmur3_128().newHasher();
    Stream.concat(ofTrace.stream(), firstEvent.stream())
        .map(attribute -> attribute.key() + "=" + attribute.value() + "\n")
        .sorted()
        .forEach(hasher::putUnencodedChars);
    String name = "trace-%016x".formatted(hasher.hash().asLong());
    int before = events.countBefore(name);
    return before == 0 ? name : name + "-" + (before + 1);
  }

  long count() {
    return count;
  }
}
