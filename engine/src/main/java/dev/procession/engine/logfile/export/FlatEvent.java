package dev.procession.engine.logfile.export;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toUnmodifiableSet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.procession.api.Event;
import dev.procession.engine.logfile.row.ColumnRole;
import dev.procession.engine.logfile.row.RowFields;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * An event as a row of a table, or an event of a trace.
 *
 * @param cells the text of each role but the instance, where it is not absent
 * @param fields the texts, numbers and booleans that have a column or an attribute of their own
 */
record FlatEvent(Map<ColumnRole, String> cells, Map<String, JsonNode> fields) {
  private static final Set<String> ROLE_KEYS =
      Arrays.stream(ColumnRole.values()).map(ColumnRole::key).collect(toUnmodifiableSet());

  /** Nearly fixed in width, since some tools expect every time to be spelled like the first. */
  private static final DateTimeFormatter TIME =
      new DateTimeFormatterBuilder()
          .appendPattern("uuuu-MM-dd'T'HH:mm:ss")
          .appendFraction(ChronoField.NANO_OF_SECOND, 3, 9, true)
          .appendPattern("xxx")
          .toFormatter(Locale.ROOT)
          .withZone(ZoneOffset.UTC);

  /**
   * Takes an event apart.
   *
   * @param fits whether the format has a place for a field; the others go into {@link
   *     ColumnRole#DATA}
   */
  static FlatEvent of(Event stored, BiPredicate<String, JsonNode> fits) {
    Event event = withoutNan(stored);
    FlatEvent flat = new FlatEvent(new EnumMap<>(ColumnRole.class), new LinkedHashMap<>());
    flat.put(ColumnRole.TYPE, event.activityOrType());
    flat.put(ColumnRole.TIME, TIME.format(requireNonNull(event.time())));
    flat.put(ColumnRole.LIFECYCLE, event.lifecycle());
    flat.put(ColumnRole.RESOURCE, event.resource());
    flat.put(ColumnRole.STEP, event.stepId());
    flat.put(
        ColumnRole.EXACT_TYPE, event.type().equals(event.activityOrType()) ? null : event.type());
    flat.put(ColumnRole.SEQUENCE, event.instanceSeq());
    flat.put(ColumnRole.ENDS, event.ends() ? true : null);
    flat.put(ColumnRole.SOURCE, event.source());
    flat.put(ColumnRole.ID, event.id());
    String data = event.data();
    if (data != null) {
      flat.putData(RowFields.parse(data), fits);
    }
    return flat;
  }

  /** The event without the fields, and the resource, that spell "not a number". */
  static Event withoutNan(Event event) {
    String resource = event.resource();
    Event.Builder copy = event.copy();
    if (resource != null && RowFields.isNotANumber(resource)) {
      copy.resource(null);
    }
    String data = event.data();
    if (data != null
        && (data.contains("\"nan\"") || data.contains("\"NaN\""))
        && RowFields.parse(data) instanceof ObjectNode members) {
      members.properties().removeIf(member -> RowFields.isNotANumber(member.getValue().asText()));
      copy.data(members.isEmpty() ? null : RowFields.ascii(members));
    }
    return copy.build();
  }

  private void put(ColumnRole role, @Nullable Object value) {
    if (value != null) {
      cells.put(role, value.toString());
    }
  }

  private void putData(JsonNode data, BiPredicate<String, JsonNode> fits) {
    if (!data.isObject()) {
      put(ColumnRole.DATA, data.isNull() ? null : RowFields.ascii(data));
      return;
    }
    ObjectNode rest = JsonNodeFactory.instance.objectNode();
    for (Map.Entry<String, JsonNode> member : data.properties()) {
      String name = member.getKey();
      JsonNode value = member.getValue();
      if (value.isNull() || "".equals(value.textValue())) {
        continue;
      }
      if (value.isValueNode() && !ROLE_KEYS.contains(name) && fits.test(name, value)) {
        fields.put(name, value);
      } else {
        rest.set(name, value);
      }
    }
    put(ColumnRole.DATA, rest.isEmpty() ? null : RowFields.ascii(rest));
  }
}
