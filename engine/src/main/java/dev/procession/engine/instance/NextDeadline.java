package dev.procession.engine.instance;

import dev.procession.engine.state.StateReader;
import dev.procession.engine.state.StateWriter;
import java.time.Instant;

/**
 * An instance's next deadline, as the server's clock follows it.
 *
 * @param due when the watermark makes it fire. A deadline in the past is due when its event was
 *     received, so that history which is still arriving does not fire it only to take it back.
 * @param armed when the event that set it was sent
 */
record NextDeadline(Instant deadline, Instant due, Instant armed) {
  void write(StateWriter out) {
    out.time(deadline);
    out.time(due);
    out.time(armed);
  }

  static NextDeadline read(StateReader in) {
    return new NextDeadline(in.time(), in.time(), in.time());
  }
}
