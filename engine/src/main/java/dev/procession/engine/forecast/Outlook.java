package dev.procession.engine.forecast;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import dev.procession.engine.model.firing.Deadline;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What lies ahead of a running instance.
 *
 * @param forecast null with too little history
 * @param basis what the forecast rests on, in a line
 * @param deadlines earliest first
 */
public record Outlook(
    @Nullable Forecast forecast, @Nullable String basis, List<DeadlineRisk> deadlines) {
  /**
   * A pending deadline.
   *
   * @param risk the chance that it is missed, from 0 to 1; null with too little history
   * @param basis what that rests on, in a line
   */
  public record DeadlineRisk(
      String trigger, Instant due, @Nullable Double risk, @Nullable String basis) {}

  /** That of an instance of which only the deadlines are known. */
  public static Outlook unknown(List<Deadline> deadlines) {
    return new Outlook(
        null,
        null,
        deadlines.stream()
            .map(each -> new DeadlineRisk(each.trigger(), each.due(), null, null))
            .toList());
  }

  /** The deadline that is likeliest to be missed, and of equal ones the earliest. */
  public Optional<DeadlineRisk> riskiest() {
    return deadlines.stream()
        .filter(each -> each.risk() != null)
        .max(comparing(each -> requireNonNull(each.risk())));
  }
}
