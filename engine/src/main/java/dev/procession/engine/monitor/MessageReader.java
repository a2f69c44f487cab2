package dev.procession.engine.monitor;

import dev.procession.engine.language.ListenerClass;
import dev.procession.engine.language.value.ContextValue;
import dev.procession.engine.language.value.EventValue;
import dev.procession.engine.language.value.ValueReader;
import dev.procession.engine.state.StateReader;
import java.util.Arrays;
import java.util.List;

/** Reads what a {@link MessageWriter} wrote. */
final class MessageReader {
  private final StateReader in;
  private final ValueReader values;

  MessageReader(byte[] bytes) {
    in = new StateReader(bytes);
    in.expectFormat(MessageWriter.FORMAT, "a context's input or effect");
    values = new ValueReader(in, List.of());
  }

  Input input() {
    int kind = in.count();
    return switch (kind) {
      case 'A' -> new Input.Arrival(all(EventValue.class), in.count());
      case 'S' ->
          new Input.Spawn(
              in.text(),
              ContextValue.read(in),
              in.text(),
              Arrays.asList(values.readAll()),
              in.bits(),
              in.count());
      case 'R' ->
          new Input.Release(
              in.text(),
              ContextValue.read(in),
              in.optional(unused -> Arrays.asList(values.readAll())));
      case 'I' -> new Input.Inject(in.text());
      case 'D' -> new Input.Delete(in.text());
      case 'T' -> new Input.Tick();
      default -> throw new IllegalStateException("Expected an input, but found the kind " + kind);
    };
  }

  Effect.Call call() {
    int kind = in.count();
    if (kind != MessageWriter.CALL) {
      throw new IllegalStateException("Expected an effect, but found the kind " + kind);
    }
    return new Effect.Call(
        new ListenerClass(in.text(), all(String.class), in.text()), all(EventValue.class));
  }

  private <T> List<T> all(Class<T> kind) {
    return Arrays.stream(values.readAll()).map(kind::cast).toList();
  }
}
