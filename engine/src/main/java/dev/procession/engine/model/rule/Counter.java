package dev.procession.engine.model.rule;

import static java.util.Objects.requireNonNull;

import dev.procession.engine.field.ValueType;
import dev.procession.engine.model.yaml.Yaml;
import java.util.function.Predicate;

/** One of a model's {@code counters}. */
record Counter(int slot, Yaml definition) {
  static Counter declare(Yaml.Entry entry, SlotLayout layout) {
    return new Counter(
        layout.declare(entry.key(), ValueType.INTEGER, false, 0L),
        entry.value().withKeys("add", "subtract", "reset"));
  }

  Rule compile(Events events) {
    if (!definition.has("subtract")) {
      definition.require("add");
    }
    Predicate<InstanceFrame> add = events.anyOf(definition.get("add"));
    Predicate<InstanceFrame> subtract = events.anyOf(definition.get("subtract"));
    Predicate<InstanceFrame> reset = events.anyOf(definition.get("reset"));
    return frame -> {
      int change = (add.test(frame) ? 1 : 0) - (subtract.test(frame) ? 1 : 0);
      if (reset.test(frame)) {
        frame.slots[slot] = 0L;
      } else if (change != 0) {
        frame.slots[slot] = (Long) requireNonNull(frame.slots[slot]) + change;
      }
    };
  }
}
