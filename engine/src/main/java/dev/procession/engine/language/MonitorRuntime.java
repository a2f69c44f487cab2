package dev.procession.engine.language;

import dev.procession.engine.language.value.ContextValue;
import dev.procession.engine.language.value.EvaluationException;
import dev.procession.engine.language.value.EventValue;
import dev.procession.engine.language.value.ListenerValue;
import dev.procession.engine.language.value.Meter;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The monitor instance on which code runs: all that a program can reach. For one thread. */
public abstract class MonitorRuntime {
  /** How deep calls may nest. */
  public static final int MAX_CALLS = 400;

  protected static final String NO_SPAWN_WHILE_ENDING = "An instance that is ending cannot spawn";

  private @Nullable Frame top;
  private int depth;

  /** Unwinds the actions of an instance that has said {@code die}. */
  public static final class Death extends RuntimeException {
    private static final long serialVersionUID = 1;

    public Death() {
      super(null, null, false, false);
    }
  }

  final @Nullable Object run(CompiledStatement body, Frame frame) {
    if (depth == MAX_CALLS) {
      throw EvaluationException.limit(MAX_CALLS, "nested calls");
    }
    frame.caller = top;
    top = frame;
    depth++;
    try {
      body.run(frame);
      return frame.result;
    } finally {
      top = frame.caller;
      depth--;
    }
  }

  /** Adds the local variables of the actions that are running. */
  protected final void addLocalsTo(List<@Nullable Object> values) {
    for (Frame frame = top; frame != null; frame = frame.caller) {
      values.addAll(Arrays.asList(frame.locals));
    }
  }

  public abstract Meter meter();

  /** The program that declared the monitor. */
  public abstract Program program();

  /** The action that an action value names. */
  public abstract Action action(String key);

  public abstract @Nullable Object[] variables();

  /** The context's clock, in microseconds since 1970. */
  public abstract long now();

  public abstract ContextValue currentContext();

  public abstract ContextValue newContext(String name, boolean isPublic);

  /** The next 64 bits of a stream that is the same in every run. */
  public abstract long random();

  /** A number that no other call in any context gives. */
  public abstract long unique();

  /** Starts a listener, which keeps the array. */
  public abstract ListenerValue listen(ListenSite site, @Nullable Object[] kept);

  public abstract void quit(ListenerValue listener);

  public abstract void route(EventValue event);

  /** Sends to a channel, given by its name, or to a context. */
  public abstract void send(EventValue event, Object destination);

  public abstract void emit(EventValue event, String channel);

  /** Starts a new instance with the action of that key: in a context or, without one, here. */
  public abstract void spawn(
      String action, List<@Nullable Object> arguments, @Nullable ContextValue to);

  public abstract void subscribe(String channel);

  public abstract void unsubscribe(String channel);

  /** Writes a line of the log or, without a level, prints one. */
  public abstract void write(@Nullable Level level, String text);
}
