package dev.procession.engine.model.rule;

import static java.util.Objects.requireNonNull;

import dev.procession.engine.language.Environment;
import dev.procession.engine.language.Frame;
import dev.procession.engine.language.value.EvaluationException;
import dev.procession.engine.language.value.EventValue;
import dev.procession.engine.language.value.ValueReader;
import dev.procession.engine.language.value.ValueWriter;
import dev.procession.engine.model.firing.Deadline;
import dev.procession.engine.monitor.Micros;
import dev.procession.engine.pattern.Listener;
import dev.procession.engine.pattern.Listeners;
import dev.procession.engine.pattern.Pattern;
import dev.procession.engine.pattern.PatternHost;
import dev.procession.engine.pattern.PatternLimitException;
import dev.procession.engine.pattern.Storage;
import dev.procession.engine.state.StateReader;
import dev.procession.engine.state.StateWriter;
import java.time.ZoneId;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The listeners of one instance's triggers. For one thread. */
final class TriggerListeners
    implements PatternHost<Environment>, Storage.Saving<Environment>, Storage.Loading<Environment> {
  /**
   * An instance's state is read and written whole, so it has to stay far smaller than a context's.
   */
  private static final int MAX_PARTIAL_MATCHES = 100_000;

  private final Triggers triggers;
  private final RunningTriggers owner;
  private final Listeners<Environment> listeners;
  private @Nullable ValueWriter writer;
  private @Nullable ValueReader reader;

  private final class TriggerEnvironment implements Environment {
    private final int index;

    TriggerEnvironment(int index) {
      this.index = index;
    }

    Trigger trigger() {
      return triggers.withWhen.get(index);
    }

    @Override
    public Frame frame() {
      return new Frame(owner.frame());
    }

    @Override
    public ZoneId zone() {
      return owner.zone();
    }
  }

  /** Takes what {@link #save} gave, or no bytes for no listeners. */
  TriggerListeners(Triggers triggers, RunningTriggers owner, byte[] saved) {
    this.triggers = triggers;
    this.owner = owner;
    listeners =
        saved.length == 0
            ? new Listeners<>(this)
            : Listeners.read(new StateReader(saved), this, this);
  }

  void start(long now) {
    for (int index = 0; index < triggers.withWhen.size(); index++) {
      TriggerEnvironment environment = new TriggerEnvironment(index);
      Listener<Environment> listener;
      try {
        listener = listeners.start(pattern(environment), environment, now);
      } catch (EvaluationException | PatternLimitException e) {
        throw failure(environment, e);
      }
      listeners.deliver(listener);
    }
  }

  Listeners<Environment> listeners() {
    return listeners;
  }

  Stream<Deadline> deadlines() {
    return listeners.pending().stream()
        .map(
            each ->
                new Deadline(
                    ((TriggerEnvironment) each.listener().environment()).trigger().name,
                    Micros.toInstant(each.due())));
  }

  byte[] save() {
    if (listeners.isEmpty()) {
      return RunningTriggers.NONE;
    }
    StateWriter out = new StateWriter();
    writer = null;
    listeners.write(out, this);
    return out.toBytes();
  }

  @Override
  public Object type(Object event) {
    return ((EventValue) event).definition();
  }

  @Override
  public @Nullable Object field(Object event, int field) {
    return ((EventValue) event).get(field);
  }

  @Override
  public int limit() {
    return MAX_PARTIAL_MATCHES;
  }

  @Override
  public void fire(Listener<Environment> listener, @Nullable Object[] bound) {
    owner.complete(((TriggerEnvironment) listener.environment()).trigger(), bound);
  }

  @Override
  public void ended(Listener<Environment> listener) {
    // A trigger that can no longer fire leaves nothing behind but its count.
  }

  @Override
  public void failed(Listener<Environment> listener, RuntimeException cause) {
    throw failure((TriggerEnvironment) listener.environment(), cause);
  }

  private static RuleFailure failure(TriggerEnvironment environment, RuntimeException cause) {
    return new RuleFailure(
        environment.trigger().place,
        cause instanceof EvaluationException error
            ? error.problem()
            : String.valueOf(cause.getMessage()));
  }

  @Override
  public void writeEnvironment(StateWriter out, Environment environment) {
    out.number(((TriggerEnvironment) environment).index);
  }

  @Override
  public void writeValue(StateWriter out, Object value) {
    if (writer == null) {
      writer = new ValueWriter(out, triggers.types);
    }
    writer.write(value);
  }

  @Override
  public Environment readEnvironment(StateReader in) {
    return new TriggerEnvironment(in.count());
  }

  @Override
  public Pattern<Environment> pattern(Environment environment) {
    return requireNonNull(((TriggerEnvironment) environment).trigger().when).pattern();
  }

  @Override
  public Object readValue(StateReader in) {
    if (reader == null) {
      reader = new ValueReader(in, triggers.types);
    }
    return requireNonNull(reader.read());
  }
}
