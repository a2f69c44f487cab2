package dev.procession.engine.monitor;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.google.common.collect.Maps;
import dev.procession.api.Event;
import dev.procession.engine.event.InvalidEventException;
import dev.procession.engine.language.syntax.SourceException;
import dev.procession.engine.language.value.EvaluationException;
import dev.procession.engine.language.value.EventType;
import dev.procession.engine.language.value.EventValue;
import dev.procession.engine.language.value.Heap;
import dev.procession.engine.language.value.Meter;
import dev.procession.engine.language.value.Type;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Turns events from outside the monitors into inputs. An event takes the form of each declared type
 * of its name, earlier declarations too, so that every running monitor sees it as the type that it
 * was compiled with. Fields are matched by name. For any thread.
 */
public record Arrivals(Library library) {
  private static final ObjectMapper JSON =
      JsonMapper.builder()
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .build();

  /**
   * An event that names a {@code channel}. Its {@code type} names the event type.
   *
   * @throws InvalidEventException if no such type is declared, or its data fits none
   */
  public Input.Arrival ofChannel(Event event, Instant time) {
    List<EventType> types = named(event.type(), true);
    if (types.isEmpty()) {
      throw new InvalidEventException(
          "Expected a type that the monitors declare, but found "
              + SourceException.quote(event.type()));
    }
    List<String> mismatches = new ArrayList<>();
    Map<String, @Nullable Object> data = data(event);
    List<EventValue> forms =
        forms(types, type -> withAttributes(data, type, event, time), mismatches::add);
    if (forms.isEmpty()) {
      throw new InvalidEventException(mismatches.get(0));
    }
    return new Input.Arrival(forms, 0);
  }

  /**
   * A process's event, for the channel named after the process; null if it fits no declared type.
   *
   * @param ofModel the package in which its model's events are declared
   * @param typed the event as each of the model's event types that it matches
   */
  public Input.@Nullable Arrival ofProcess(
      Event event, Instant time, String ofModel, List<EventValue> typed) {
    Map<String, @Nullable Object> data;
    try {
      data = data(event);
    } catch (InvalidEventException e) {
      return null;
    }
    Set<EventType> types = new LinkedHashSet<>();
    for (EventValue form : typed) {
      data.putAll(Maps.filterValues(JavaForm.fieldsOf(form), Objects::nonNull));
      types.addAll(named(ofModel + "." + form.definition().name(), true));
      types.addAll(named(form.definition().name(), false));
    }
    if (typed.isEmpty()) {
      types.addAll(named(event.type(), false));
    }
    return arrival(
        forms(types, type -> withAttributes(data, type, event, time), mismatch -> {}), 0);
  }

  /** An event of a declared type, such as one that was read from its text form. */
  public Input.Arrival ofTyped(EventValue event) {
    String name = event.definition().name();
    List<EventValue> forms = new ArrayList<>(List.of(event));
    forms.addAll(
        forms(
            named(name, true).stream()
                .filter(type -> type.name().equals(name) && !type.equals(event.definition()))
                .toList(),
            type -> JavaForm.fieldsOf(event),
            mismatch -> {}));
    return new Input.Arrival(forms, 0);
  }

  /** An event that a model's trigger or monitor sent; null if it fits no declared type. */
  public Input.@Nullable Arrival ofSent(EventValue event) {
    Map<String, @Nullable Object> fields = JavaForm.fieldsOf(event);
    return arrival(
        forms(named(event.definition().name(), true), type -> fields, mismatch -> {}), 1);
  }

  private static Input.@Nullable Arrival arrival(List<EventValue> forms, int hops) {
    return forms.isEmpty() ? null : new Input.Arrival(forms, hops);
  }

  /** A name without a package stands for that name in every package. */
  private List<EventType> named(String name, boolean ofProcessesToo) {
    return library.versions(name).stream()
        .filter(each -> ofProcessesToo || !each.ofProcess())
        .map(Library.Version::type)
        .filter(type -> !name.contains(".") || type.name().equals(name))
        .toList();
  }

  private List<EventValue> forms(
      Collection<EventType> types,
      Function<EventType, Map<String, @Nullable Object>> fields,
      Consumer<String> mismatches) {
    List<EventValue> forms = new ArrayList<>(types.size());
    for (EventType type : types) {
      try {
        forms.add(
            (EventValue)
                Heap.copyToSend(
                    new JavaForm(library.zone()).read(fields.apply(type), type.type()),
                    new Meter()));
      } catch (EvaluationException e) {
        mismatches.accept(e.problem());
      }
    }
    return forms;
  }

  private static Map<String, @Nullable Object> data(Event event) {
    Map<String, @Nullable Object> fields = new HashMap<>();
    try {
      if (event.data() != null
          && JSON.readValue(event.data(), Object.class) instanceof Map<?, ?> all) {
        all.forEach((name, value) -> fields.put((String) name, value));
      }
      return fields;
    } catch (JsonProcessingException e) {
      throw new InvalidEventException(
          "Expected JSON as the event's data: " + e.getOriginalMessage());
    }
  }

  /** A field that the data lacks takes the attribute of its name, if its type suits. */
  private static Map<String, @Nullable Object> withAttributes(
      Map<String, @Nullable Object> data, EventType type, Event event, Instant time) {
    Map<String, @Nullable Object> fields = new HashMap<>();
    for (EventType.Field field : type.fields()) {
      Object attribute =
          switch (field.name()) {
            case "instance", "subject" -> event.subject();
            case "type" -> event.type();
            case "activity" -> event.activityOrType();
            case "lifecycle" -> event.lifecycle();
            case "resource" -> event.resource();
            case "time" -> time;
            default -> null;
          };
      boolean suits =
          field.type().equals(Type.STRING)
              || (attribute instanceof Instant
                  && (field.type().equals(Type.TIME) || field.type().equals(Type.FLOAT)));
      fields.put(field.name(), data.getOrDefault(field.name(), suits ? attribute : null));
    }
    return fields;
  }
}
