package dev.procession.ejb.analysis;

import static java.util.Objects.requireNonNull;

import dev.procession.engine.field.Column;
import dev.procession.engine.model.Model;
import java.time.Instant;
import java.util.Map;

/** Something that instances can be filtered and sorted by, and where their rows hold it. */
final class InstanceAttribute {
  /** Longer text sorts by its beginning, so that a cursor stays short. */
  private static final int SORTED_CHARACTERS = 200;

  private static final String BY_CODE_POINTS = " COLLATE \"C\"";
  private static final Map<String, String> BUILT_IN =
      Map.of(
          "instance", "id",
          "started", "started",
          "ended", "ended",
          "completed", "ended IS NOT NULL",
          "events", "events");

  private final Column column;
  private final String source;

  /**
   * A model's times stay in their RFC 3339 text, which sorts as they do once its "Z" is gone. A
   * timestamp would round 23:59:59.9999999 into the next day, and cannot be read from the year 0.
   */
  private final boolean timeAsText;

  /** One of {@link Model#filterable}. The model's own value hides a built-in one of its name. */
  InstanceAttribute(Model model, Column column) {
    this.column = column;
    boolean own = model.columns().contains(column);
    timeAsText = own && column.kind() == Column.Kind.TIME;
    // A model's names hold only letters, digits and underscores.
    String stored =
        own
            ? "\"values\" ->> '" + column.name() + "'"
            : requireNonNull(BUILT_IN.get(column.name()));
    source = timeAsText ? "rtrim(" + stored + ", 'Z')" : stored;
  }

  String type() {
    return switch (column.kind()) {
      case STRING -> "text";
      case INTEGER, DECIMAL, FLOAT, DURATION -> "numeric";
      case BOOLEAN -> "boolean";
      case TIME -> timeAsText ? "text" : "timestamptz";
    };
  }

  String value() {
    return "(" + source + ")::" + type();
  }

  /** Its value for {@code <} and {@code >}, which order text alike in every database. */
  String ordered() {
    return type().equals("text") ? value() + BY_CODE_POINTS : value();
  }

  /** A value of its kind as a parameter of its {@link #type}. */
  Object parameter(Object value) {
    if (!timeAsText || !(value instanceof Instant time)) {
      return value;
    }
    // The end of 9999 is written "+10000…", which must sort after all digits.
    return time.toString().replace("Z", "").replace('+', 'A');
  }

  String sortKey() {
    return column.kind() == Column.Kind.STRING
        ? "left(" + value() + ", " + SORTED_CHARACTERS + ")" + BY_CODE_POINTS
        : ordered();
  }
}
