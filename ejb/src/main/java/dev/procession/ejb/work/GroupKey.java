package dev.procession.ejb.work;

import dev.procession.ejb.log.InstanceKey;

/** What has a group in the moderator. */
sealed interface GroupKey {
  record OfInstance(InstanceKey key) implements GroupKey {}

  /** Its queue is in the database, so its group holds only a call to read that. */
  record OfContext(long id) implements GroupKey {}
}
