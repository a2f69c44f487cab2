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
  private final List<Letter> letters = new ArrayList<>();
  private long size;

  /** One input in its stored form, which a channel's subscribers share. */
  static final class Letter {
    final long time;
    private final byte[] input;

    Letter(long time, Input input) {
      this(time, input.toBytes());
    }

    private Letter(long time, byte[] input) {
      this.time = time;
      this.input = input;
    }

    Input open() {
      return Input.fromBytes(input);
    }

    int size() {
      return Long.BYTES + input.length;
    }
  }

  InputBatch(ContextValue to) {
    this.to = to;
  }

  void add(Letter letter) {
    letters.add(letter);
    size += letter.size();
  }

  ContextValue to() {
    return to;
  }

  List<Letter> letters() {
    return letters;
  }

  long size() {
    return size;
  }

  byte[] toBytes() {
    StateWriter out = new StateWriter();
    out.number(FORMAT);
    to.write(out);
    out.number(letters.size());
    for (Letter letter : letters) {
      out.bits(letter.time);
      out.bytes(letter.input);
    }
    return out.toBytes();
  }

  static InputBatch fromBytes(byte[] bytes) {
    StateReader in = new StateReader(bytes);
    in.expectFormat(FORMAT, "a context's inputs");
    InputBatch parcel = new InputBatch(ContextValue.read(in));
    for (int left = in.count(); left > 0; left--) {
      parcel.add(new Letter(in.bits(), in.bytes()));
    }
    return parcel;
  }
}
