package dev.procession.engine.pattern;

import dev.procession.engine.state.StateReader;
import dev.procession.engine.state.StateWriter;
import java.util.Arrays;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One live copy of a {@link PatternNode}. A listener is a tree of these: events and timers reach
 * its leaves, and completions travel up. Starting one never calls its parent, so no operator is
 * entered while it is still at work.
 */
abstract class Activation<E> {
  // These are set by attach, straight after construction.
  @SuppressWarnings("NullAway.Init")
  Listener<E> listener;

  @SuppressWarnings("NullAway.Init")
  PatternNode<E> node;

  /** The events bound before this was activated. Never changed, so freely shared. */
  @SuppressWarnings("NullAway.Init")
  @Nullable Object[] bound;

  /** Rises with each activation in a listener, and orders those that one event reaches. */
  long order;

  @Nullable PatternOperator<E> parent;
  @Nullable Activation<E> previous;
  @Nullable Activation<E> next;
  boolean live = true;

  /** Makes a copy of a node that is counted and has its place, but is not yet started. */
  static <E> Activation<E> attach(
      Listener<E> listener,
      @Nullable PatternOperator<E> parent,
      PatternNode<E> node,
      @Nullable Object[] bound) {
    Activation<E> activation = node.factory.get();
    activation.listener = listener;
    activation.node = node;
    activation.bound = bound;
    activation.parent = parent;
    if (parent != null) {
      parent.link(activation);
    }
    listener.size++;
    return activation;
  }

  abstract void start();

  /** Lets go of all that this holds. It may have been started only in part. */
  abstract void release();

  abstract void write(StateWriter out, Storage.Saving<E> storage);

  /** Takes the place of {@link #start} when state is loaded. */
  abstract void read(StateReader in, Storage.Loading<E> storage);

  /**
   * Visits the events that this and its descendants hold. It may have been started only in part.
   */
  void forEachHeld(Consumer<@Nullable Object[]> to) {
    to.accept(bound);
  }

  /** Whether this is true without having completed, as a {@code not} is. */
  boolean holds() {
    return false;
  }

  final void stop() {
    if (live) {
      live = false;
      release();
      listener.size--;
      if (parent != null) {
        parent.unlink(this);
      }
    }
  }

  /** Reports a completion, having stopped first if no other can follow. */
  final void complete(@Nullable Object[] events, boolean last) {
    if (last) {
      stop();
    }
    if (parent == null) {
      listener.completed(events);
    } else {
      parent.completed(this, events);
    }
  }

  final void fail() {
    stop();
    if (parent != null) {
      parent.failed(this);
    }
  }

  /** Writes only the events that were bound after this was activated. */
  final void writeBound(StateWriter out, Storage.Saving<E> storage, @Nullable Object[] events) {
    for (int slot = 0; slot < events.length; slot++) {
      out.optional(events[slot] == bound[slot] ? null : events[slot], storage::writeValue);
    }
  }

  final @Nullable Object[] readBound(StateReader in, Storage.Loading<E> storage) {
    @Nullable Object[] events = bound;
    for (int slot = 0; slot < events.length; slot++) {
      if (in.flag()) {
        events = with(events, slot, storage.readValue(in));
      }
    }
    return events;
  }

  static @Nullable Object[] with(@Nullable Object[] events, int slot, Object event) {
    @Nullable Object[] copy = Arrays.copyOf(events, events.length);
    copy[slot] = event;
    return copy;
  }
}
