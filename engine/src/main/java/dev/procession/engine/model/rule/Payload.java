package dev.procession.engine.model.rule;

import com.google.common.collect.Maps;
import dev.procession.engine.language.value.EventType;
import dev.procession.engine.language.value.EventValue;
import dev.procession.engine.language.value.Type;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The event that a trigger sends or gives to a listener: the chosen fields, and then {@code
 * instance}, {@code time} and the alert's {@code message}, unless a field has that name. Immutable.
 */
final class Payload {
  private final EventType type;
  private final List<Name> readers;

  Payload(String name, Map<String, Name> fields) {
    Map<String, Type> types =
        new LinkedHashMap<>(Maps.transformValues(fields, field -> ModelScope.typeOf(field.type())));
    types.putIfAbsent("instance", Type.STRING);
    types.putIfAbsent("time", Type.TIME);
    types.putIfAbsent("message", Type.STRING);
    type =
        new EventType(
            name,
            types.entrySet().stream()
                .map(each -> new EventType.Field(each.getKey(), each.getValue()))
                .toList());
    readers = List.copyOf(fields.values());
  }

  EventValue of(InstanceFrame frame, Instant time, @Nullable String message) {
    EventValue event = new EventValue(type, new Object[type.fields().size()]);
    event.set(type.indexOf("instance"), frame.instance);
    event.set(type.indexOf("time"), time);
    event.set(type.indexOf("message"), message);
    for (int i = 0; i < readers.size(); i++) {
      event.set(i, readers.get(i).read(frame));
    }
    return event;
  }
}
