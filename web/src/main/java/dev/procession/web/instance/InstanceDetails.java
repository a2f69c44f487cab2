package dev.procession.web.instance;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.procession.engine.model.firing.Deadline;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An instance, with what lists leave out.
 *
 * @param runningStopwatches when each was started
 * @param deadlines earliest first
 * @param autoEnd when the model's {@code endAfter} completes it, unless another event comes
 * @param links for each of the model's links, the IDs that it is linked to
 * @param conforms whether it keeps to its diagram; null without one, or where that is undecided
 */
public record InstanceDetails(
    @JsonUnwrapped InstanceAnswer instance,
    Map<String, Instant> runningStopwatches,
    List<Deadline> deadlines,
    @Nullable Instant autoEnd,
    Map<String, List<String>> links,
    @Nullable Boolean conforms) {}
