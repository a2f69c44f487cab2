package dev.procession.engine.conformance;

import com.google.common.base.Ascii;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One step that an instance has left out or added.
 *
 * @param element the ID of its node; null for an activity that the diagram does not have
 * @param time of an extra step, or of the step that showed the omission; null if the end did
 */
public record Deviation(
    Kind kind, String activity, @Nullable String element, @Nullable Instant time) {
  /** Named in the API as they are here, in lower case. */
  public enum Kind {
    SKIPPED,
    EXTRA;

    public String label() {
      return Ascii.toLowerCase(name());
    }

    public DiagramMark mark() {
      return DiagramMark.valueOf(name());
    }
  }
}
