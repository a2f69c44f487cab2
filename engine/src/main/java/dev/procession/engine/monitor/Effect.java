package dev.procession.engine.monitor;

import dev.procession.engine.language.Level;
import dev.procession.engine.language.ListenerClass;
import dev.procession.engine.language.syntax.Place;
import dev.procession.engine.language.value.ContextValue;
import dev.procession.engine.language.value.EventValue;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a {@link Context} asks of its host. Immutable. Monitors are named by their keys. */
public sealed interface Effect {
  /** Puts an input at the back of a context's queue. The context may not exist yet. */
  record Deliver(ContextValue to, Input input) implements Effect {}

  /** Gives an event to the contexts and the chains that are subscribed to a channel. */
  record Publish(String channel, EventValue event, int hops) implements Effect {
    /** The input for each subscribed context. */
    public Input arrival() {
      return new Input.Arrival(List.of(event), hops);
    }
  }

  /** Gives an event to chains alone. */
  record Emit(String channel, EventValue event) implements Effect {}

  /** Makes a context one of a channel's subscribers, if it is not one already. */
  record Subscribe(ContextValue context, String channel) implements Effect {}

  record Unsubscribe(ContextValue context, String channel) implements Effect {}

  /** A line of {@code log} or, without a level, of {@code print}. */
  record Line(String monitor, @Nullable Level level, String text) implements Effect {}

  /** An error has ended a monitor instance. */
  record Failed(String monitor, Place place, String problem) implements Effect {}

  /** The monitor's last instance has ended. Comes from the main context. */
  record Unloaded(String monitor) implements Effect {}

  /** Tells a custom listener of a firing. {@link JavaForm#fieldsOf} gives each event as a map. */
  record Call(ListenerClass listener, List<EventValue> events) implements Effect {
    /** A versioned form that {@link #fromBytes} reads without any program. */
    public byte[] toBytes() {
      return new MessageWriter().call(this);
    }

    public static Call fromBytes(byte[] bytes) {
      return new MessageReader(bytes).call();
    }
  }

  /** A routed event is about to be handled. Only the monitors of a model report this. */
  record Routed(EventValue event) implements Effect {}
}
