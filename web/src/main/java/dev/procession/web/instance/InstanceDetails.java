package dev.procession.web.instance;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.procession.engine.forecast.Forecast;
import dev.procession.engine.forecast.Outlook;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An instance, with what lists leave out.
 *
 * @param age the seconds since it started, while it runs
 * @param runningStopwatches when each was started
 * @param deadlines earliest first
 * @param forecast null unless it runs, and with too little history
 * @param basis what the forecast rests on, in a line
 * @param autoEnd when the model's {@code endAfter} completes it, unless another event comes
 * @param links for each of the model's links, the IDs that it is linked to
 * @param conforms whether it keeps to its diagram; null without one, or where that is undecided
 */
public record InstanceDetails(
    @JsonUnwrapped InstanceAnswer instance,
    @Nullable BigDecimal age,
    Map<String, Instant> runningStopwatches,
    List<Outlook.DeadlineRisk> deadlines,
    @Nullable Forecast forecast,
    @Nullable String basis,
    @Nullable Instant autoEnd,
    Map<String, List<String>> links,
    @Nullable Boolean conforms) {}
