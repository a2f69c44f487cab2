package dev.procession.engine.language.value;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An event in EPL: a type and the values of its fields. Mutable. */
public final class EventValue implements Composite {
  private final EventType definition;
  private final @Nullable Object[] fields;
  private long time;
  private boolean external;

  /**
   * Takes over the array, which has a value of the right type for each field, or null if absent.
   */
  public EventValue(EventType definition, @Nullable Object[] fields) {
    this.definition = definition;
    this.fields = fields;
  }

  public EventType definition() {
    return definition;
  }

  public @Nullable Object get(int field) {
    return fields[field];
  }

  public void set(int field, @Nullable Object value) {
    fields[field] = value;
  }

  /** When it reached its context, in microseconds; 0 if it never went through one. */
  public long time() {
    return time;
  }

  /** Whether it came from outside the monitors. */
  public boolean isExternal() {
    return external;
  }

  /** This event as it reaches a context. The two share their fields. */
  public EventValue arrived(long micros, boolean fromOutside) {
    return with(fields, micros, fromOutside);
  }

  EventValue shallowCopy() {
    return with(fields.clone(), time, external);
  }

  private EventValue with(@Nullable Object[] values, long micros, boolean fromOutside) {
    EventValue event = new EventValue(definition, values);
    event.time = micros;
    event.external = fromOutside;
    return event;
  }

  @Override
  public Type type() {
    return definition.type();
  }

  @Override
  public List<@Nullable Object> parts() {
    return Arrays.asList(fields);
  }

  @Override
  public EventValue blank() {
    return with(new Object[fields.length], time, external);
  }

  @Override
  public void fill(List<@Nullable Object> parts) {
    parts.toArray(fields);
  }

  /** The text form. */
  @Override
  public String toString() {
    return TextForm.of(this, type(), new Meter());
  }
}
