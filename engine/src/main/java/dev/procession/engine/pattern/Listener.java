package dev.procession.engine.pattern;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One started pattern. For the thread that uses its {@link Listeners}. */
public final class Listener<E> {
  final Listeners<E> owner;
  private final long id;
  private final E environment;

  @Nullable Activation<E> root;
  @Nullable Listener<E> previous;
  @Nullable Listener<E> next;
  boolean active = true;

  /** Live activations and kept completions. */
  int size;

  long activations;

  /** The steps taken for the event or timer in hand. */
  int steps;

  /** Completions of which the host has not yet been told. */
  @Nullable List<@Nullable Object[]> completions;

  Listener(Listeners<E> owner, long id, E environment) {
    this.owner = owner;
    this.id = id;
    this.environment = environment;
  }

  /** Rises in the order of creation, is never used again, and survives saving. */
  public long id() {
    return id;
  }

  public E environment() {
    return environment;
  }

  /** Whether it was true, or false for good, when created, and awaits {@link Listeners#deliver}. */
  public boolean isReady() {
    return active && (completions != null || isExhausted());
  }

  /** The partial matches that it holds, a measure of its memory. */
  public int size() {
    return size;
  }

  /**
   * Visits the events, by slot, that its partial matches hold. An event may be visited many times.
   */
  public void forEachHeld(Consumer<@Nullable Object[]> to) {
    if (root != null) {
      root.forEachHeld(to);
    }
  }

  /** Ends it at once, even for the event in hand. Returns false if it was over already. */
  public boolean quit() {
    if (!active) {
      return false;
    }
    active = false;
    completions = null;
    if (root != null) {
      root.stop();
      root = null;
    }
    owner.unlink(this);
    return true;
  }

  boolean isExhausted() {
    return root == null || !root.live;
  }

  void completed(@Nullable Object[] events) {
    if (completions == null) {
      completions = new ArrayList<>(1);
    }
    completions.add(events);
  }

  void checkSize() {
    if (size > owner.limit) {
      throw new PatternLimitException(owner.limit, "partial matches");
    }
  }

  void step() {
    if (++steps > owner.limit) {
      throw new PatternLimitException(owner.limit, "steps at one instant");
    }
  }
}
