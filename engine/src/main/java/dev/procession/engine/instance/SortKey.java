package dev.procession.engine.instance;

import dev.procession.engine.event.LoggedEvent;
import dev.procession.engine.model.Order;
import dev.procession.engine.state.StateReader;
import dev.procession.engine.state.StateWriter;
import java.time.Instant;
import java.util.Comparator;

/**
 * What an event is sorted by. Every order ends with the position, so no two events tie.
 *
 * @param sequence its {@code instanceseq}; an event without one sorts after those that have one
 */
public record SortKey(Instant time, long sequence, long position) {
  private static final long UNNUMBERED = Long.MAX_VALUE;

  private static final Comparator<SortKey> BY_ARRIVAL = Comparator.comparingLong(SortKey::position);
  private static final Comparator<SortKey> BY_TIME =
      Comparator.comparing(SortKey::time)
          .thenComparingLong(SortKey::sequence)
          .thenComparing(BY_ARRIVAL);
  private static final Comparator<SortKey> BY_SEQUENCE =
      Comparator.comparingLong(SortKey::sequence).thenComparing(BY_TIME);

  static SortKey of(LoggedEvent event) {
    Long sequence = event.event().instanceSeq();
    return new SortKey(event.time(), sequence == null ? UNNUMBERED : sequence, event.position());
  }

  static Comparator<SortKey> order(Order order) {
    return switch (order) {
      case TIME -> BY_TIME;
      case SEQUENCE -> BY_SEQUENCE;
      case ARRIVAL -> BY_ARRIVAL;
    };
  }

  /** The order in which a model takes an instance's events. */
  public static Comparator<LoggedEvent> eventOrder(Order order) {
    return Comparator.comparing(SortKey::of, order(order));
  }

  boolean isNumbered() {
    return sequence != UNNUMBERED;
  }

  void write(StateWriter out) {
    out.time(time);
    out.number(isNumbered() ? sequence : -1);
    out.number(position);
  }

  static SortKey read(StateReader in) {
    Instant time = in.time();
    long sequence = in.number();
    return new SortKey(time, sequence < 0 ? UNNUMBERED : sequence, in.number());
  }
}
