package dev.procession.engine.instance;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a work request made of an instance.
 *
 * @param before the stored row that it started from, or null where there was none
 * @param anew whether it was computed from the log, which voids all that was stored beside its row
 */
public record InstanceUpdate(InstanceStore.@Nullable Row before, Instance after, boolean anew) {
  /** The version that its row gets. */
  public long version() {
    return before == null ? 1 : before.version() + 1;
  }

  /** Whether rows stored beside the old state have to go. */
  public boolean replacesRows() {
    return anew && before != null;
  }

  /** The identities that need rows: positions by hash. */
  public Map<Long, Long> newIdentities() {
    return after.seen().added();
  }
}
