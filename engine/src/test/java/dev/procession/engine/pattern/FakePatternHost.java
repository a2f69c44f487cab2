package dev.procession.engine.pattern;

import static org.assertj.core.api.Assertions.assertThat;

import dev.procession.engine.state.StateReader;
import dev.procession.engine.state.StateWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A host whose clock the test moves. A listener's environment is its name. */
final class FakePatternHost
    implements PatternHost<String>, Storage.Saving<String>, Storage.Loading<String> {
  static final long SECOND = 1_000_000;

  /** An event that prints as its type and the second at which it came. */
  record TestEvent(String type, long second, List<?> fields) {
    @Override
    public String toString() {
      return type + second;
    }
  }

  final List<String> log = new ArrayList<>();
  Listeners<String> listeners;
  Consumer<Listener<String>> action = listener -> {};
  long comparisons;
  long fieldReads;

  private final Map<String, Pattern<String>> patterns = new HashMap<>();
  private final int limit;
  private long now;

  FakePatternHost(int limit) {
    this.limit = limit;
    listeners = new Listeners<>(this);
  }

  FakePatternHost() {
    this(1_000_000);
  }

  /**
   * What an expression does on events such as {@code "A1 B4"}, until second 100. It must do the
   * same when it is saved and loaded after each.
   */
  static List<String> play(PatternTerm<String> term, String events) {
    FakePatternHost plain = new FakePatternHost();
    FakePatternHost reloaded = new FakePatternHost();
    plain.on("", term);
    reloaded.on("", term);
    for (String event : (events + " G100").strip().split(" ", -1)) {
      plain.send(event.substring(0, 1), Long.parseLong(event.substring(1)));
      reloaded.send(event.substring(0, 1), Long.parseLong(event.substring(1)));
      reloaded.reload();
      assertThat(reloaded.save()).isEqualTo(plain.save());
    }
    assertThat(reloaded.log).isEqualTo(plain.log);
    return plain.log;
  }

  Listener<String> on(String name, PatternTerm<String> term) {
    patterns.put(name, Pattern.compile(term, Terms.SLOTS));
    Listener<String> listener = listeners.start(patterns.get(name), name, now);
    listeners.deliver(listener);
    return listener;
  }

  void send(String type, long second, Object... fields) {
    while (listeners.nextDue() <= second * SECOND) {
      now = listeners.nextDue();
      listeners.fireNext();
    }
    now = second * SECOND;
    TestEvent event = new TestEvent(type, second, Arrays.asList(fields));
    listeners.offerForms(List.of(event), now);
    listeners.offerCompletedForms(List.of(event), now);
  }

  byte[] save() {
    StateWriter out = new StateWriter();
    listeners.write(out, this);
    return out.toBytes();
  }

  void reload() {
    listeners = Listeners.read(new StateReader(save()), this, this);
  }

  @Override
  public Object type(Object event) {
    return ((TestEvent) event).type();
  }

  @Override
  public @Nullable Object field(Object event, int field) {
    fieldReads++;
    return ((TestEvent) event).fields().get(field);
  }

  @Override
  public int compare(Object left, Object right) {
    comparisons++;
    return PatternHost.super.compare(left, right);
  }

  @Override
  public int limit() {
    return limit;
  }

  @Override
  public void fire(Listener<String> listener, @Nullable Object[] bound) {
    String events =
        Arrays.stream(bound)
            .filter(Objects::nonNull)
            .map(String::valueOf)
            .collect(Collectors.joining());
    log.add(listener.environment() + events + "@" + now / SECOND);
    action.accept(listener);
  }

  @Override
  public void ended(Listener<String> listener) {
    assertThat(listener.size()).isZero();
    log.add(listener.environment() + "end@" + now / SECOND);
  }

  @Override
  public void failed(Listener<String> listener, RuntimeException cause) {
    log.add(listener.environment() + cause.getMessage());
  }

  @Override
  public void writeEnvironment(StateWriter out, String name) {
    out.text(name);
  }

  @Override
  public String readEnvironment(StateReader in) {
    return in.text();
  }

  @Override
  public Pattern<String> pattern(String name) {
    return patterns.get(name);
  }

  @Override
  public void writeValue(StateWriter out, Object value) {
    out.flag(value instanceof TestEvent);
    if (value instanceof TestEvent event) {
      out.text(event.type());
      out.number(event.second());
    } else {
      out.number((Integer) value);
    }
  }

  @Override
  public Object readValue(StateReader in) {
    return in.flag() ? new TestEvent(in.text(), in.number(), List.of()) : (Object) in.count();
  }
}
