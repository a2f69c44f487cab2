package dev.procession.engine.monitor;

import com.google.common.base.Ascii;
import dev.procession.engine.field.Spelling;
import dev.procession.engine.language.Monitor;
import dev.procession.engine.language.value.EvaluationException;
import dev.procession.engine.language.value.Meter;
import dev.procession.engine.language.value.TextForm;
import dev.procession.engine.language.value.Values;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A monitor instance, as an operator sees it.
 *
 * @param variables the beginning of each variable's text form
 * @param listeners how many listeners each {@code on} has, by its place or, in Java, its expression
 */
public record InstanceView(
    Map<String, String> variables, Map<String, Integer> listeners, List<String> channels) {
  private static final int MAX_LENGTH = 1000;

  static InstanceView of(MonitorInstance instance) {
    Monitor monitor = instance.inContext.monitor;
    Map<String, String> variables = new LinkedHashMap<>();
    for (String name : monitor.variables()) {
      variables.put(name, text(instance.variables()[variables.size()]));
    }
    Map<String, Integer> listeners = new LinkedHashMap<>();
    for (ActiveListener active : instance.listeners()) {
      String key = active.site.key();
      listeners.merge(
          monitor.javaClass() == null
              ? active.site.place().toString()
              : key.substring(key.indexOf('\n') + 1),
          1,
          Integer::sum);
    }
    return new InstanceView(variables, listeners, List.copyOf(instance.channels));
  }

  private static String text(@Nullable Object value) {
    try {
      return value == null
          ? "absent"
          : Spelling.storable(
              Ascii.truncate(
                  TextForm.of(value, Values.typeOf(value), new Meter()), MAX_LENGTH, "..."));
    } catch (EvaluationException e) {
      return "(too large or deep to show)";
    }
  }
}
