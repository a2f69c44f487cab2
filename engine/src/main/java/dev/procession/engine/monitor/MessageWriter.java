package dev.procession.engine.monitor;

import dev.procession.engine.language.value.ValueWriter;
import dev.procession.engine.state.StateWriter;
import java.util.List;

/** Writes one input or call. Each begins with a letter for its kind, which never changes. */
final class MessageWriter {
  static final int FORMAT = 1;
  static final char CALL = 'c';

  private final StateWriter out = new StateWriter();
  private final ValueWriter values = new ValueWriter(out, List.of());

  MessageWriter() {
    out.number(FORMAT);
  }

  byte[] input(Input input) {
    if (input instanceof Input.Arrival it) {
      out.number('A');
      values.writeAll(it.forms());
      out.number(it.hops());
    } else if (input instanceof Input.Spawn it) {
      begin('S', it.monitor());
      it.from().write(out);
      out.text(it.action());
      values.writeAll(it.values());
      out.bits(it.seed());
      out.number(it.hops());
    } else if (input instanceof Input.Release it) {
      begin('R', it.monitor());
      it.from().write(out);
      out.optional(it.variables(), (unused, all) -> values.writeAll(all));
    } else if (input instanceof Input.Inject it) {
      begin('I', it.monitor());
    } else if (input instanceof Input.Delete it) {
      begin('D', it.monitor());
    } else {
      out.number('T');
    }
    return out.toBytes();
  }

  byte[] call(Effect.Call call) {
    begin(CALL, call.listener().name());
    values.writeAll(call.listener().arguments());
    out.text(call.listener().statement());
    values.writeAll(call.events());
    return out.toBytes();
  }

  private void begin(char kind, String name) {
    out.number(kind);
    out.text(name);
  }
}
