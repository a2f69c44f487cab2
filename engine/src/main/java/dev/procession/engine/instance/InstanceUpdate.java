package dev.procession.engine.instance;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a work request made of an instance.
 *
 * @param before the stored row that it started from, or null where there was none
 * @param fromLog whether it was computed from the log, which voids its stored identities and step
 *     shares
 */
public record InstanceUpdate(InstanceStore.@Nullable Row before, Instance after, boolean fromLog) {
  /** The version that its row gets. */
  public long version() {
    return before == null ? 1 : before.version() + 1;
  }

  /** Whether the old state's rows of identities and step shares must be deleted. */
  public boolean replacesRows() {
    return fromLog && before != null;
  }

  /** The identities that need rows: positions by hash. */
  public Map<Long, Long> newIdentities() {
    return after.seen().added();
  }
}
