package dev.procession.engine.pattern;

import dev.procession.engine.state.StateReader;
import dev.procession.engine.state.StateWriter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * The listeners of one context or process instance. For one thread at a time. A host handles an
 * event at a time {@code t} like this, and bounds timer catch-up by counting turns of the loop:
 *
 * <pre>
 * while (listeners.nextDue() &lt;= t) { listeners.fireNext(); handle what was routed }
 * listeners.offerForms(forms, t); handle what was routed; listeners.offerCompletedForms(forms, t);
 * </pre>
 */
public final class Listeners<E> {
  private static final int FORMAT = 1;

  final TemplateIndex<E> templates;
  final TimerHeap<E> timers = new TimerHeap<>();
  final int limit;
  long now;

  private final PatternHost<E> host;
  private final List<Leaf<E>> reached = new ArrayList<>();
  private @Nullable PriorityQueue<PatternOperator<E>> deferred;
  private long deferrals;
  private @Nullable Listener<E> newest;
  private long nextId;

  /** A pending timer. */
  public record Pending<E>(Listener<E> listener, long due) {}

  public Listeners(PatternHost<E> host) {
    this.host = host;
    this.templates = new TemplateIndex<>(host);
    this.limit = host.limit();
  }

  /**
   * Starts a listener, which does not see an event that is being offered. This never fires it: if
   * it {@link Listener#isReady}, the host calls {@link #deliver} when its turn comes. What an
   * operand throws comes out here, and leaves no listener.
   */
  public Listener<E> start(Pattern<E> pattern, E environment, long time) {
    now = time;
    Listener<E> listener = link(nextId++, environment);
    try {
      listener.root = Activation.attach(listener, null, pattern.root, pattern.nothingBound);
      listener.root.start();
      runDeferred(0);
    } catch (RuntimeException e) {
      abandon(listener);
      throw e;
    }
    return listener;
  }

  /** Fires a listener for the completions that it has, and drops it if it can have no more. */
  public void deliver(Listener<E> listener) {
    List<@Nullable Object[]> completions = listener.completions;
    listener.completions = null;
    for (int i = 0; completions != null && i < completions.size() && listener.active; i++) {
      host.fire(listener, completions.get(i));
    }
    if (listener.isExhausted() && listener.quit()) {
      host.ended(listener);
    }
  }

  /**
   * Shows an event to the ordinary templates or, if none matches, to the unmatched ones. It may
   * have several forms, each of another type. A template for every type sees only the first.
   */
  public void offerForms(List<?> forms, long time) {
    find(forms, PatternTerm.Phase.ORDINARY);
    if (reached.isEmpty() && templates.hasLatePhases()) {
      find(forms, PatternTerm.Phase.UNMATCHED);
    }
    run(time);
  }

  /** Shows an event to the {@code completed} templates. */
  public void offerCompletedForms(List<?> forms, long time) {
    if (templates.hasLatePhases()) {
      find(forms, PatternTerm.Phase.COMPLETED);
      run(time);
    }
  }

  private void find(List<?> forms, PatternTerm.Phase phase) {
    find(forms.get(0), phase);
    for (int i = 1; i < forms.size(); i++) {
      templates.find(host.type(forms.get(i)), forms.get(i), phase, reached);
    }
  }

  private void find(Object event, PatternTerm.Phase phase) {
    templates.find(host.type(event), event, phase, reached);
    templates.find(CompiledTemplate.ANY_TYPE, event, phase, reached);
  }

  /** The earliest due time, or {@link Due#NEVER}. */
  public long nextDue() {
    Timer<E> earliest = timers.earliest();
    return earliest == null ? Due.NEVER : earliest.due;
  }

  /**
   * Fires the timers of one listener that are due at {@link #nextDue}. The oldest listener is
   * first.
   */
  public void fireNext() {
    Timer<E> first = timers.earliest();
    if (first == null || first.due == Due.NEVER) {
      return;
    }
    Timer<E> timer = first;
    while (timer != null && timer.due == first.due && timer.listener == first.listener) {
      timers.remove(timer);
      reached.add(timer);
      timer = timers.earliest();
    }
    run(first.due);
  }

  /** Every timer that will fall due, earliest first. */
  public List<Pending<E>> pending() {
    return timers.unordered().stream()
        .filter(timer -> timer.due != Due.NEVER)
        .sorted(Comparator.<Timer<E>>comparingLong(timer -> timer.due).thenComparing(Leaf::compare))
        .map(timer -> new Pending<>(timer.listener, timer.due))
        .toList();
  }

  public boolean isEmpty() {
    return newest == null;
  }

  /** The active listeners, oldest first. */
  public List<Listener<E>> all() {
    List<Listener<E>> all = new ArrayList<>();
    for (Listener<E> listener = newest; listener != null; listener = listener.previous) {
      all.add(listener);
    }
    Collections.reverse(all);
    return all;
  }

  private void run(long time) {
    if (reached.size() > 1) {
      reached.sort(Leaf::compare);
    }
    try {
      int to = 0;
      while (to < reached.size()) {
        int from = to;
        Listener<E> listener = reached.get(from).listener;
        while (to < reached.size() && reached.get(to).listener == listener) {
          to++;
        }
        now = time;
        advance(listener, from, to);
      }
    } finally {
      reached.clear();
    }
  }

  private void advance(Listener<E> listener, int from, int to) {
    listener.steps = 0;
    int before = listener.size;
    Object held = null;
    try {
      for (int i = from; i < to; i++) {
        Leaf<E> leaf = reached.get(i);
        runDeferred(leaf.node.level);
        if (leaf.live) {
          if (leaf instanceof WaitingTemplate<E> waiting
              && waiting.template.slot != PatternTerm.NO_SLOT) {
            held = waiting.event;
          }
          leaf.reached();
        }
      }
      runDeferred(0);
      if (listener.root instanceof PatternOperator) {
        host.changed(listener, listener.size - before, held);
      }
    } catch (RuntimeException e) {
      abandon(listener);
      host.failed(listener, e);
      return;
    }
    deliver(listener);
  }

  /**
   * Queues {@link PatternOperator#runDeferred} for when all below the operator have seen the event
   * or instant.
   */
  void defer(PatternOperator<E> operator) {
    if (deferred == null) {
      deferred = new PriorityQueue<>(Leaf::compare);
    }
    operator.order = deferrals++;
    deferred.add(operator);
  }

  private void runDeferred(int level) {
    while (deferred != null && !deferred.isEmpty() && deferred.element().node.level >= level) {
      PatternOperator<E> operator = deferred.remove();
      if (operator.live) {
        operator.listener.step();
        operator.runDeferred();
      }
    }
  }

  private void abandon(Listener<E> listener) {
    deferred = null;
    listener.quit();
  }

  private Listener<E> link(long id, E environment) {
    Listener<E> listener = new Listener<>(this, id, environment);
    listener.previous = newest;
    if (newest != null) {
      newest.next = listener;
    }
    newest = listener;
    return listener;
  }

  void unlink(Listener<E> listener) {
    if (listener.previous != null) {
      listener.previous.next = listener.next;
    }
    if (listener.next == null) {
      newest = listener.previous;
    } else {
      listener.next.previous = listener.previous;
    }
    listener.previous = null;
    listener.next = null;
  }

  /** Saves all listeners, between events: none may be waiting for {@link #deliver}. */
  public void write(StateWriter out, Storage.Saving<E> storage) {
    out.number(FORMAT);
    out.number(nextId);
    List<Listener<E>> all = all();
    out.number(all.size());
    for (Listener<E> listener : all) {
      Activation<E> root = listener.root;
      if (root == null || listener.isReady()) {
        throw new IllegalStateException("Expected no listener to await delivery, but found one");
      }
      out.number(listener.id());
      out.number(listener.activations);
      storage.writeEnvironment(out, listener.environment());
      root.write(out, storage);
    }
  }

  /** Loads what {@link #write} saved. It asks no {@link Operand} or {@link Due} again. */
  public static <E> Listeners<E> read(
      StateReader in, PatternHost<E> host, Storage.Loading<E> storage) {
    in.expectFormat(FORMAT, "listeners");
    Listeners<E> listeners = new Listeners<>(host);
    listeners.nextId = in.number();
    for (int count = in.count(); count > 0; count--) {
      long id = in.number();
      long activations = in.number();
      Listener<E> listener = listeners.link(id, storage.readEnvironment(in));
      listener.activations = activations;
      Pattern<E> pattern = storage.pattern(listener.environment());
      listener.root = Activation.attach(listener, null, pattern.root, pattern.nothingBound);
      listener.root.read(in, storage);
    }
    return listeners;
  }
}
