package dev.procession.ejb.monitor;

import dev.procession.engine.language.value.ContextValue;
import dev.procession.engine.monitor.Input;
import dev.procession.engine.state.StateReader;
import dev.procession.engine.state.StateWriter;
import java.util.ArrayList;
import java.util.List;

/** Inputs for one context, each with its clock reading: one row of a queue or of a journal. */
final class InputBatch {
  private static final int FORMAT = 1;

  private final ContextValue to;
  private final List<TimedInput> inputs = new ArrayList<>();
  private long size;

  /** One input in its stored form, which a channel's subscribers share. */
  static final class TimedInput {
    final long time;
    private final byte[] input;

    TimedInput(long time, Input input) {
      this(time, input.toBytes());
    }

    private TimedInput(long time, byte[] input) {
      this.time = time;
      this.input = input;
    }

    Input decode() {
      return Input.fromBytes(input);
    }

    int size() {
      return Long.BYTES + input.length;
    }
  }

  InputBatch(ContextValue to) {
    this.to = to;
  }

  void add(TimedInput timed) {
    inputs.add(timed);
    size += timed.size();
  }

  ContextValue to() {
    return to;
  }

  List<TimedInput> inputs() {
    return inputs;
  }

  long size() {
    return size;
  }

  byte[] toBytes() {
    StateWriter out = new StateWriter();
    out.number(FORMAT);
    to.write(out);
    out.number(inputs.size());
    for (TimedInput timed : inputs) {
      out.bits(timed.time);
      out.bytes(timed.input);
    }
    return out.toBytes();
  }

  static InputBatch fromBytes(byte[] bytes) {
    StateReader in = new StateReader(bytes);
    in.expectFormat(FORMAT, "a context's inputs");
    InputBatch batch = new InputBatch(ContextValue.read(in));
    for (int left = in.count(); left > 0; left--) {
      batch.add(new TimedInput(in.bits(), in.bytes()));
    }
    return batch;
  }
}
