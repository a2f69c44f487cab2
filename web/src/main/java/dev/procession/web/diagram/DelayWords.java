package dev.procession.web.diagram;

import dev.procession.engine.wording.Wording;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** A difference in time, with its direction. */
public final class DelayWords {
  private DelayWords() {}

  public static String of(@Nullable BigDecimal seconds) {
    if (seconds == null || seconds.signum() == 0) {
      return seconds == null ? Wording.ABSENT : "the same";
    }
    return Wording.duration(seconds.abs()) + (seconds.signum() > 0 ? " longer" : " shorter");
  }
}
