package dev.procession.engine.instance;

import dev.procession.engine.state.StateReader;
import dev.procession.engine.state.StateWriter;
import java.time.Instant;

/**
 * An instance's next deadline, as the server's clock follows it.
 *
 * @param due when the watermark makes it fire. A deadline in the past is due when its event was
 *     received, so that an import of old events does not fire it before the event that meets it has
 *     arrived.
 * @param causeSent when the event that set it was sent
 */
record NextDeadline(Instant deadline, Instant due, Instant causeSent) {
  void write(StateWriter out) {
    out.time(deadline);
    out.time(due);
    out.time(causeSent);
  }

  static NextDeadline read(StateReader in) {
    return new NextDeadline(in.time(), in.time(), in.time());
  }
}
