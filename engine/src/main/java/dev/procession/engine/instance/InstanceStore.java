package dev.procession.engine.instance;

import dev.procession.engine.kpi.CellStore;
import dev.procession.engine.tally.Tallies;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/**
 * One generation's instances, within one transaction. Every method serves many instances at once.
 */
public interface InstanceStore {
  /** An instance as it is stored. */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  record Row(long version, byte[] state) {}

  /** The rows that exist, by instance ID. */
  Map<String, Row> load(Collection<String> instances);

  /** Looks up hashes of identities: for each instance, the position of each hash that is stored. */
  Map<String, Map<Long, Long>> identities(Map<String, List<Long>> hashes);

  /**
   * How many instances, from the start of the list, together have this many events; at most all.
   */
  int countToReach(List<String> instances, int events);

  /** Visits all that is logged for each instance, one instance at a time. */
  void histories(Collection<String> instances, BiConsumer<String, History> visitor);

  /** Writes the instances' rows, and returns the updates that no other writer overtook. */
  List<InstanceUpdate> write(List<InstanceUpdate> updates);

  /** Writes new identities and step shares. Returns the stored step shares that these replace. */
  List<byte[]> writeIdentitiesAndSteps(List<InstanceUpdate> updates);

  CellStore cells();

  void add(Tallies changes);
}
