package dev.procession.web.model;

import dev.procession.ejb.analysis.Instances.ParkReason;
import dev.procession.ejb.analysis.Instances.ParkedCount;
import dev.procession.ejb.catalog.StoredGeneration;
import dev.procession.ejb.catalog.StoredGeneration.State;
import dev.procession.ejb.catalog.UnfitEdits;
import dev.procession.engine.wording.Wording;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One model version as the API shows it.
 *
 * @param built how many of the process's {@code instances} it has computed
 * @param parked how many of those it has parked; null once it is retired
 * @param fault why the first of them is parked
 * @param misfits the edited KPIs that do not fit it, if it is the newest
 * @param warning what the deployer should know: that it is unfinished, parks instances or drops
 *     KPIs
 */
public record Version(
    int version,
    State state,
    Instant deployed,
    @Nullable String deployedBy,
    long built,
    long instances,
    @Nullable Long parked,
    @Nullable ParkReason fault,
    List<String> misfits,
    @Nullable String warning) {

  static Version of(StoredGeneration stored, long instances, @Nullable ParkedCount parked) {
    State state = stored.state();
    UnfitEdits misfits = stored.misfits();
    List<String> warnings = new ArrayList<>();
    String name = "Version " + stored.version();
    if (state == State.BUILDING) {
      warnings.add(
          name + " comes into force once all instances are computed, and may yet park some.");
    }
    ParkReason fault = parked == null ? null : parked.first();
    if (parked != null && fault != null) {
      warnings.add(parkedWarning(name, parked.count(), instances, fault));
    }
    if (!misfits.names().isEmpty()) {
      warnings.add(
          "%s leaves out %s that it cannot compute: %s."
              .formatted(
                  name, Wording.count(misfits.names().size(), "edited KPI"), misfits.words()));
    }
    return new Version(
        stored.version(),
        state,
        stored.deployed(),
        stored.deployedBy(),
        state == State.SHOWN ? instances : Math.min(stored.built(), instances),
        instances,
        parked == null ? null : parked.count(),
        fault,
        misfits.names(),
        warnings.isEmpty() ? null : String.join(" ", warnings));
  }

  private static String parkedWarning(String name, long parked, long instances, ParkReason fault) {
    return "%s parks %s of %s. The first, '%s', fails at %s: %s."
        .formatted(
            name,
            Wording.number(parked),
            Wording.count(Math.max(parked, instances), "instance"),
            fault.instance(),
            fault.place(),
            fault.reason());
  }
}
