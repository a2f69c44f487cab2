package dev.procession.ejb.operations;

import dev.procession.ejb.monitor.Monitors;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What became of a file.
 *
 * @param unchanged whether its monitors were running from the same text and event types already
 * @param remarks the compiler's notes and warnings for its author
 * @param failures the errors that ended instances as they started
 * @param warning null if all its monitors run without a failure, and else what is amiss
 */
public record Injected(
    String file,
    List<String> monitors,
    boolean unchanged,
    List<String> remarks,
    List<Failure> failures,
    @Nullable String warning) {

  /** A monitor's last error, with its place. */
  public record Failure(String monitor, String error) {}

  /**
   * The same, with how its monitors have fared.
   *
   * @param started whether the contexts have done all that the injection caused
   */
  Injected with(List<Monitors.Summary> states, boolean started) {
    List<Failure> failed = new ArrayList<>();
    List<String> sentences = new ArrayList<>();
    for (Monitors.Summary monitor : states) {
      boolean ended = monitor.state() == Monitors.State.ENDED;
      if (monitor.lastFailure() != null) {
        failed.add(new Failure(monitor.name(), monitor.lastFailure()));
        sentences.add(
            ended
                ? "%s failed and is not running: %s."
                    .formatted(monitor.name(), monitor.lastFailure())
                : "An instance of %s failed: %s.".formatted(monitor.name(), monitor.lastFailure()));
      } else if (ended) {
        sentences.add(monitor.name() + " has ended already: it died, or listens for nothing.");
      }
    }
    if (!started) {
      sentences.add(
          file + " is stored, but is still starting. The list of monitors will show any failure.");
    }
    String words = sentences.isEmpty() ? null : String.join(" ", sentences);
    return new Injected(file, monitors, unchanged, remarks, failed, words);
  }
}
