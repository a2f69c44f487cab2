package dev.procession.engine.model.rule;

import dev.procession.engine.field.ValueType;
import dev.procession.engine.map.Seconds;
import dev.procession.engine.model.calendar.WorkingCalendar;
import dev.procession.engine.model.yaml.Yaml;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One of a model's {@code stopwatches}.
 *
 * @param total the slot of the sum of its finished runs
 * @param since the slot of the time at which the present run began
 */
record Stopwatch(String name, int total, int since, Yaml definition) {
  static Stopwatch declare(Yaml.Entry entry, SlotLayout layout) {
    return new Stopwatch(
        Identifiers.read(entry.key()),
        layout.declare(entry.key(), ValueType.DECIMAL, true, null),
        layout.reserve(ValueType.TIME, null),
        entry.value().withKeys("start", "stop", "reset", "working"));
  }

  Rule compile(Events events, @Nullable WorkingCalendar calendar) {
    Predicate<InstanceFrame> start = events.anyOf(definition.require("start"));
    Predicate<InstanceFrame> stop = events.anyOf(definition.require("stop"));
    Predicate<InstanceFrame> reset = events.anyOf(definition.get("reset"));
    boolean working = definition.has("working") && definition.get("working").flag();
    if (working && calendar == null) {
      throw definition
          .get("working")
          .error("Expected a calendar for a stopwatch on working time, but found none");
    }
    WorkingCalendar counted = working ? calendar : null;
    return frame -> {
      Instant now = frame.event().time;
      if (reset.test(frame)) {
        frame.slots[total] = null;
        frame.slots[since] = null;
      }
      if (frame.slots[since] == null && start.test(frame)) {
        frame.slots[since] = now;
      }
      if (frame.slots[since] instanceof Instant began && stop.test(frame)) {
        BigDecimal run =
            Seconds.between(began, counted == null ? now : began.plus(counted.between(began, now)));
        frame.slots[total] = frame.slots[total] instanceof BigDecimal sum ? sum.add(run) : run;
        frame.slots[since] = null;
      }
    };
  }
}
