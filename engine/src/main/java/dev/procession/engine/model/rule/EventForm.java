package dev.procession.engine.model.rule;

import static java.util.Objects.requireNonNull;

import dev.procession.engine.language.value.EventType;
import dev.procession.engine.language.value.EventValue;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One name for events, as an EPL type: its own fields, the common ones, and then the attributes.
 */
record EventForm(EventType type, List<Name> readers) {
  private static final List<String> ATTRIBUTES =
      List.of("instance", "time", "type", "activity", "lifecycle", "resource");

  static EventForm of(String name, Iterable<Field> fields, ModelScope scope) {
    Set<String> names = new LinkedHashSet<>();
    fields.forEach(field -> names.add(field.name()));
    names.addAll(ATTRIBUTES);
    List<Name> readers = new ArrayList<>();
    List<EventType.Field> typed = new ArrayList<>();
    for (String field : names) {
      Name own = scope.name("event." + field);
      Name reader = own != null ? own : requireNonNull(scope.name(field));
      readers.add(reader);
      typed.add(new EventType.Field(field, ModelScope.typeOf(reader.type())));
    }
    return new EventForm(new EventType(name, typed), readers);
  }

  /** The frame's event. */
  EventValue read(InstanceFrame frame) {
    @Nullable Object[] values = new Object[readers.size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = readers.get(i).read(frame);
    }
    return new EventValue(type, values);
  }
}
