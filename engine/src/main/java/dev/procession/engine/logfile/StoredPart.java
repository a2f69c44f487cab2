package dev.procession.engine.logfile;

import static dev.procession.engine.event.RejectionReasons.quoted;

import dev.procession.api.Event;
import dev.procession.engine.wording.Wording;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How much of a log is stored, to tell its user if the rest fails. For one thread at a time. */
public final class StoredPart {
  private long events;
  private @Nullable String lastInstance;

  public void add(List<Event> stored) {
    events += stored.size();
    lastInstance = stored.get(stored.size() - 1).subject();
  }

  /** Why the import stopped, and what it has left behind. */
  public String explain(RuntimeException failure) {
    String reason = String.valueOf(failure.getMessage()).replaceFirst("(?<![.?!])$", ".");
    return events == 0
        ? reason + " Nothing was stored."
        : ("%s The file is stored in part: its first %s, up to the instance %s, which may be"
                + " incomplete. Once the cause is mended, importing it again adds the rest.")
            .formatted(reason, Wording.count(events, "event"), quoted(lastInstance));
  }
}
