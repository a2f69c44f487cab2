package dev.procession.engine.model.filter;

import dev.procession.engine.field.DecimalRange;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The values that meet a condition. Reading has settled all that a condition means, so what is left
 * is simple enough to be tried alike here, for a KPI, and in SQL, for a filter.
 */
public sealed interface ValueMatch {
  /** Whether a value meets it. Null is the absent one. */
  boolean holds(@Nullable Object value);

  /** Only the absent value. */
  record Absent() implements ValueMatch {
    @Override
    public boolean holds(@Nullable Object value) {
      return value == null;
    }
  }

  /** All that another leaves out, which may include the absent value. */
  record Not(ValueMatch other) implements ValueMatch {
    @Override
    public boolean holds(@Nullable Object value) {
      return !other.holds(value);
    }
  }

  /** All that any of some others take. */
  record AnyOf(List<ValueMatch> others) implements ValueMatch {
    @Override
    public boolean holds(@Nullable Object value) {
      return others.stream().anyMatch(other -> other.holds(value));
    }
  }

  /** One end of a {@link Range}: a {@code String}, {@code BigDecimal}, truth or {@code Instant}. */
  record Bound(Object value, boolean inclusive) {
    /** The same place, as the end of what lies on its other side. */
    Bound fromOutside() {
      return new Bound(value, !inclusive);
    }
  }

  /** The values between two ends, of which one may be open. Text is ordered by code points. */
  record Range(@Nullable Bound low, @Nullable Bound high) implements ValueMatch {
    @Override
    public boolean holds(@Nullable Object value) {
      return value != null
          && (low == null || compare(value, low.value()) >= (low.inclusive() ? 0 : 1))
          && (high == null || compare(high.value(), value) >= (high.inclusive() ? 0 : 1));
    }

    private static int compare(Object left, Object right) {
      if (left instanceof String text) {
        return text.equals(right)
            ? 0
            : Arrays.compare(text.codePoints().toArray(), ((String) right).codePoints().toArray());
      }
      if (left instanceof Instant time) {
        return time.compareTo((Instant) right);
      }
      return left instanceof Boolean truth
          ? truth.compareTo((Boolean) right)
          : DecimalRange.of(left).compareTo(DecimalRange.of(right));
    }
  }

  /** Text that holds a part in any letter case. */
  record Contains(String part) implements ValueMatch {
    @Override
    public boolean holds(@Nullable Object value) {
      return value instanceof String text && lower(text).contains(lower(part));
    }

    /** Letter by letter, as the database does it. */
    private static String lower(String text) {
      int[] points = text.codePoints().map(Character::toLowerCase).toArray();
      return new String(points, 0, points.length);
    }
  }
}
