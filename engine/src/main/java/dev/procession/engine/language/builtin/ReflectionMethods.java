package dev.procession.engine.language.builtin;

import static dev.procession.engine.language.value.Type.ANY;
import static dev.procession.engine.language.value.Type.BOOLEAN;
import static dev.procession.engine.language.value.Type.STRING;

import dev.procession.engine.language.value.ActionValue;
import dev.procession.engine.language.value.Composite;
import dev.procession.engine.language.value.Dictionary;
import dev.procession.engine.language.value.EvaluationException;
import dev.procession.engine.language.value.EventType;
import dev.procession.engine.language.value.EventValue;
import dev.procession.engine.language.value.Sequence;
import dev.procession.engine.language.value.TextForm;
import dev.procession.engine.language.value.TextReader;
import dev.procession.engine.language.value.Type;
import dev.procession.engine.language.value.Values;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The methods by which events and {@code any}s report their types and parts. */
final class ReflectionMethods {
  private static final Type ANYS = Type.sequence(ANY);

  private ReflectionMethods() {}

  static void addForEvent(Methods methods, EventType type) {
    addForTypeItself(methods, type.type());
    methods.add("getTime", Type.FLOAT, it -> ((EventValue) it.get(0)).time() / 1e6);
    methods.add("isExternal", BOOLEAN, it -> ((EventValue) it.get(0)).isExternal());
    methods.add(
        "getFieldValues",
        StringMethods.STRINGS,
        it ->
            perField(
                it,
                type,
                i -> {
                  Object value = ((EventValue) it.get(0)).get(i);
                  return value == null
                      ? ""
                      : TextForm.of(value, type.fields().get(i).type(), it.meter());
                }));
  }

  static void addForTypeItself(Methods methods, Type type) {
    if (type.is(Type.Kind.EVENT)) {
      EventType event = type.event();
      methods.add("getName", STRING, it -> event.name());
      methods.add("getFieldNames", StringMethods.STRINGS, it -> fieldNames(it, event));
      methods.add(
          "getFieldTypes",
          StringMethods.STRINGS,
          it -> perField(it, event, i -> event.fields().get(i).type().toString()));
    } else if (type.is(Type.Kind.ANY)) {
      methods.add("newInstance", List.of(STRING), ANY, it -> Values.initial(named(it), it.meter()));
      methods.add(
          "parseType",
          List.of(STRING, STRING),
          ANY,
          it -> new TextReader(it.string(1), it.types(), it.meter()).whole(named(it)));
    }
  }

  static void addForAny(Methods methods) {
    methods.add("empty", BOOLEAN, it -> it.get(0) == Values.EMPTY);
    methods.add("isEmpty", BOOLEAN, it -> it.get(0) == Values.EMPTY);
    methods.add(
        "getTypeName",
        STRING,
        it -> it.get(0) == Values.EMPTY ? "" : Values.typeOf(it.get(0)).toString());
    methods.add(
        "valueToString",
        STRING,
        it ->
            it.get(0) == Values.EMPTY
                ? ""
                : TextForm.of(it.get(0), Values.typeOf(it.get(0)), it.meter()));
    methods.add("getKeys", ANYS, ReflectionMethods::keys);
    methods.add(
        "getEntries",
        ANYS,
        it ->
            anys(
                it,
                it.get(0) instanceof Dictionary entries
                    ? entries.values(it.meter()).parts()
                    : holder(it).parts()));
    methods.add("hasEntry", List.of(ANY), BOOLEAN, ReflectionMethods::has);
    methods.add("getEntry", List.of(ANY), ANY, ReflectionMethods::entry);
    methods.addCommand("setEntry", List.of(ANY, ANY), ReflectionMethods::setEntry);
    methods.add("getField", List.of(STRING), ANY, ReflectionMethods::entry);
    methods.addCommand("setField", List.of(STRING, ANY), ReflectionMethods::setEntry);
    methods.add(
        "getFieldNames",
        StringMethods.STRINGS,
        it ->
            it.get(0) instanceof EventValue event
                ? fieldNames(it, event.definition())
                : new Sequence(StringMethods.STRINGS));
  }

  private static Type named(Arguments it) {
    return new TextReader(it.string(0), it.types(), it.meter()).wholeType();
  }

  private static Sequence fieldNames(Arguments it, EventType type) {
    return perField(it, type, i -> type.fields().get(i).name());
  }

  private static Sequence perField(Arguments it, EventType type, IntFunction<String> text) {
    return new Sequence(
        StringMethods.STRINGS,
        IntStream.range(0, type.fields().size()).mapToObj(text).map(it::newString).toList());
  }

  private static Sequence anys(Arguments it, List<? extends @Nullable Object> items) {
    it.meter().allocateSlots(items.size());
    Sequence sequence = new Sequence(ANYS, items);
    sequence.parts().replaceAll(item -> item == null ? Values.EMPTY : item);
    return sequence;
  }

  private static Composite holder(Arguments it) {
    if (it.get(0) instanceof Composite composite && !(composite instanceof ActionValue)) {
      return composite;
    }
    throw EvaluationException.argument(
        "an event, sequence or dictionary", Values.typeOf(it.get(0)));
  }

  private static Sequence keys(Arguments it) {
    Composite holder = holder(it);
    if (holder instanceof Dictionary entries) {
      return anys(it, entries.keys(it.meter()).parts());
    } else if (holder instanceof EventValue event) {
      return anys(it, fieldNames(it, event.definition()).parts());
    }
    return anys(it, IntStream.range(0, holder.parts().size()).asLongStream().boxed().toList());
  }

  private static boolean has(Arguments it) {
    return it.get(0) instanceof Dictionary entries
        ? entries.has(it.get(1), it.meter())
        : find(it) >= 0;
  }

  private static int find(Arguments it) {
    Composite holder = holder(it);
    if (holder instanceof EventValue event) {
      return it.get(1) instanceof String name ? event.definition().indexOf(name) : -1;
    }
    return it.get(1) instanceof Long index && index >= 0 && index < holder.parts().size()
        ? index.intValue()
        : -1;
  }

  private static int position(Arguments it) {
    int position = find(it);
    if (position < 0) {
      throw EvaluationException.expected(
          "IndexOutOfBoundsException", "a key of " + holder(it).type(), TextForm.brief(it.get(1)));
    }
    return position;
  }

  private static Object entry(Arguments it) {
    Object value =
        it.get(0) instanceof Dictionary entries
            ? entries.get(it.get(1), it.meter())
            : holder(it).parts().get(position(it));
    return value == null ? Values.EMPTY : value;
  }

  private static void setEntry(Arguments it) {
    Composite holder = holder(it);
    Type type = holder.type();
    if (holder instanceof Dictionary entries) {
      entries.put(
          Values.cast(it.get(1), type.key()), Values.cast(it.get(2), type.element()), it.meter());
    } else if (holder instanceof EventValue event) {
      int field = position(it);
      event.set(field, Values.cast(it.get(2), type.event().fields().get(field).type()));
    } else if (holder instanceof Sequence sequence) {
      sequence.parts().set(position(it), Values.cast(it.get(2), type.element()));
    } else {
      throw EvaluationException.argument("an event, sequence or dictionary", type);
    }
  }
}
