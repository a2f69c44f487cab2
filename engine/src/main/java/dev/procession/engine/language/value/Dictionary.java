package dev.procession.engine.language.value;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * An EPL dictionary, in key order. Mutable. It copies keys on their way in and out, so that a
 * program cannot change a stored key and break the order.
 */
public final class Dictionary implements Composite {
  private static final int ENTRY_BYTES = 64;

  private final Type type;
  private final NavigableMap<Object, @Nullable Object> entries = new TreeMap<>(Values::compare);

  public Dictionary(Type type) {
    this.type = type;
  }

  public int size() {
    return entries.size();
  }

  public boolean has(Object key, Meter meter) {
    return entries.containsKey(Values.depthChecked(key, meter));
  }

  public @Nullable Object find(Object key, Meter meter) {
    return entries.get(Values.depthChecked(key, meter));
  }

  public @Nullable Object get(Object key, Meter meter) {
    Object value = find(key, meter);
    if (value == null && !entries.containsKey(key)) {
      throw EvaluationException.expected(
          "IndexOutOfBoundsException", "a key that is in the dictionary", TextForm.brief(key));
    }
    return value;
  }

  public void put(Object key, @Nullable Object value, Meter meter) {
    meter.allocate(ENTRY_BYTES);
    entries.put(Heap.copyToSend(Values.depthChecked(key, meter), meter), value);
  }

  public void remove(Object key, Meter meter) {
    get(key, meter);
    entries.remove(key);
  }

  public void clear() {
    entries.clear();
  }

  public Sequence keys(Meter meter) {
    Sequence keys = new Sequence(Type.sequence(type.key()), entries.keySet());
    return (Sequence) Heap.copy(keys, meter);
  }

  public Sequence values(Meter meter) {
    meter.allocateSlots(entries.size());
    return new Sequence(Type.sequence(type.element()), entries.values());
  }

  @Override
  public Type type() {
    return type;
  }

  /** Keys and values by turns. */
  @Override
  public List<@Nullable Object> parts() {
    List<@Nullable Object> parts = new ArrayList<>(2 * entries.size());
    entries.forEach(
        (key, value) -> {
          parts.add(key);
          parts.add(value);
        });
    return parts;
  }

  @Override
  public Dictionary blank() {
    return new Dictionary(type);
  }

  @Override
  public void fill(List<@Nullable Object> parts) {
    for (int i = 0; i < parts.size(); i += 2) {
      entries.put(requireNonNull(parts.get(i)), parts.get(i + 1));
    }
  }
}
