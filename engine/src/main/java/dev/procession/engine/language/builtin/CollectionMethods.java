package dev.procession.engine.language.builtin;

import static dev.procession.engine.language.value.Type.BOOLEAN;
import static dev.procession.engine.language.value.Type.INTEGER;

import dev.procession.engine.language.value.Dictionary;
import dev.procession.engine.language.value.EvaluationException;
import dev.procession.engine.language.value.OptionalValue;
import dev.procession.engine.language.value.Sequence;
import dev.procession.engine.language.value.Type;
import dev.procession.engine.language.value.Values;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The methods of sequences, dictionaries and optionals. */
final class CollectionMethods {
  private CollectionMethods() {}

  static void addForSequence(Methods methods, Type type) {
    Type element = type.element();
    methods.add("size", INTEGER, it -> (long) items(it).size());
    methods.add("isEmpty", BOOLEAN, it -> items(it).isEmpty());
    methods.add("indexOf", List.of(element), INTEGER, CollectionMethods::indexOf);
    methods.add("contains", List.of(element), BOOLEAN, it -> indexOf(it) >= 0);
    methods.add(
        "getOr",
        List.of(INTEGER, element),
        element,
        it -> ((Sequence) it.get(0)).has(it.integer(1)) ? Operators.index(it) : it.get(2));
    methods.addCommand("append", List.of(element), it -> itemsToGrow(it, 0).add(it.get(1)));
    methods.addCommand(
        "appendSequence",
        List.of(type),
        it -> {
          List<@Nullable Object> more = ((Sequence) it.get(1)).parts();
          itemsToGrow(it, more.size()).addAll(more);
        });
    methods.addCommand(
        "insert",
        List.of(element, INTEGER),
        it -> {
          int size = itemsToGrow(it, 0).size();
          int position = it.integer(2) == size ? size : positionToShift(it, 2);
          items(it).add(position, it.get(1));
        });
    methods.addCommand("remove", List.of(INTEGER), it -> items(it).remove(positionToShift(it, 1)));
    methods.addCommand("clear", List.of(), it -> items(it).clear());
    methods.addCommand(
        "reverse",
        List.of(),
        it -> {
          it.meter().scan(4L * items(it).size());
          Collections.reverse(items(it));
        });
    methods.addCommand(
        "sort",
        List.of(),
        it -> {
          Values.depthChecked(it.get(0), it.meter());
          items(it).sort(Values::compare);
        });
    methods.addCommand("setSize", List.of(INTEGER), it -> setSize(it, element));
    // A hint, which changes nothing that a program can see.
    methods.addCommand("setCapacity", List.of(INTEGER), it -> {});
  }

  private static List<@Nullable Object> items(Arguments it) {
    return ((Sequence) it.get(0)).parts();
  }

  private static List<@Nullable Object> itemsToGrow(Arguments it, long count) {
    it.meter().allocateSlots(count);
    return items(it);
  }

  /** Checks a position, and charges the meter for moving the items after it. */
  private static int positionToShift(Arguments it, int argument) {
    int position = ((Sequence) it.get(0)).position(it.integer(argument));
    it.meter().scan(items(it).size() - position);
    return position;
  }

  private static long indexOf(Arguments it) {
    List<@Nullable Object> items = items(it);
    for (int i = 0; i < items.size(); i++) {
      if (Values.compare(Values.depthChecked(it.get(1), it.meter()), items.get(i)) == 0) {
        return i;
      }
    }
    return -1;
  }

  private static void setSize(Arguments it, Type element) {
    long size = it.integer(1);
    if (size < 0) {
      throw EvaluationException.argument("a size of 0 or more", size);
    }
    List<@Nullable Object> items = items(it);
    items.subList((int) Math.min(size, items.size()), items.size()).clear();
    while (items.size() < size) {
      itemsToGrow(it, 0).add(Values.initial(element, it.meter()));
    }
  }

  static void addForDictionary(Methods methods, Type type) {
    Type value = type.element();
    List<Type> key = List.of(type.key());
    List<Type> both = List.of(type.key(), value);
    methods.add("size", INTEGER, it -> (long) entries(it).size());
    methods.add("isEmpty", BOOLEAN, it -> entries(it).size() == 0);
    methods.add("hasKey", key, BOOLEAN, it -> entries(it).has(it.get(1), it.meter()));
    methods.add("keys", Type.sequence(type.key()), it -> entries(it).keys(it.meter()));
    methods.add("values", Type.sequence(value), it -> entries(it).values(it.meter()));
    methods.add("getOr", both, value, it -> find(it, false, () -> it.get(2)));
    methods.add("getOrAdd", both, value, it -> find(it, true, () -> it.get(2)));
    methods.add(
        "getOrDefault", key, value, it -> find(it, false, () -> Values.initial(value, it.meter())));
    methods.add(
        "getOrAddDefault",
        key,
        value,
        it -> find(it, true, () -> Values.initial(value, it.meter())));
    methods.addCommand("add", both, it -> entries(it).put(it.get(1), it.get(2), it.meter()));
    methods.addCommand("remove", key, it -> entries(it).remove(it.get(1), it.meter()));
    methods.addCommand("clear", List.of(), it -> entries(it).clear());
  }

  private static Dictionary entries(Arguments it) {
    return (Dictionary) it.get(0);
  }

  private static Object find(Arguments it, boolean add, Supplier<Object> otherwise) {
    Object value = entries(it).find(it.get(1), it.meter());
    if (value == null) {
      value = otherwise.get();
      if (add) {
        entries(it).put(it.get(1), value, it.meter());
      }
    }
    return value;
  }

  static void addForOptional(Methods methods, Type type) {
    Type element = type.element();
    methods.add("isEmpty", BOOLEAN, it -> held(it).isEmpty());
    methods.add("empty", BOOLEAN, it -> held(it).isEmpty());
    methods.add("getOr", List.of(element), element, it -> held(it).orElse(it.get(1)));
    methods.add(
        "getOrThrow",
        element,
        it ->
            held(it)
                .orElseThrow(
                    () ->
                        EvaluationException.expected(
                            "NullPointerException", "a value", "an empty optional")));
  }

  private static Optional<Object> held(Arguments it) {
    return Optional.ofNullable(((OptionalValue) it.get(0)).value());
  }
}
