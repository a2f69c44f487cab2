package dev.procession.engine.field;

import dev.procession.engine.state.StateReader;
import dev.procession.engine.state.StateWriter;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The type of a field or a metric. A value of any type may be absent, which is null. */
public enum ValueType {
  /** A {@code String}. */
  STRING,
  /** A {@code Long}. */
  INTEGER,
  /** A {@code BigDecimal} within the range of {@link DecimalRange}. */
  DECIMAL,
  /** A finite {@code Double}. */
  FLOAT,
  /** A {@code Boolean}. */
  BOOLEAN,
  /** An {@code Instant} in the years 0 to 9999. */
  TIME;

  /** The name that a model uses. */
  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }

  public void write(StateWriter out, @Nullable Object value) {
    out.flag(value != null);
    if (value == null) {
      return;
    }
    switch (this) {
      case STRING -> out.text((String) value);
      case INTEGER -> out.number((Long) value);
      case DECIMAL -> out.decimal((BigDecimal) value);
      case FLOAT -> out.bits(Double.doubleToLongBits((Double) value));
      case BOOLEAN -> out.flag((Boolean) value);
      case TIME -> out.time((Instant) value);
    }
  }

  public @Nullable Object read(StateReader in) {
    if (!in.flag()) {
      return null;
    }
    return switch (this) {
      case STRING -> in.text();
      case INTEGER -> in.number();
      case DECIMAL -> in.decimal();
      case FLOAT -> Double.longBitsToDouble(in.bits());
      case BOOLEAN -> in.flag();
      case TIME -> in.time();
    };
  }
}
