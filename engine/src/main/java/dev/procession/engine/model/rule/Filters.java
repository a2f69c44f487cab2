package dev.procession.engine.model.rule;

import static java.util.Objects.requireNonNull;

import dev.procession.engine.field.Column;
import dev.procession.engine.field.Mismatch;
import dev.procession.engine.field.ValueType;
import dev.procession.engine.model.filter.Condition;
import dev.procession.engine.model.filter.Vocabulary;
import dev.procession.engine.model.yaml.Yaml;
import java.time.ZoneId;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** The values that conditions can name, and a KPI's {@code filter} on them. Immutable. */
final class Filters {
  private static final List<String> BUILT_IN =
      List.of("instance", "started", "ended", "completed", "events", Vocabulary.CONFORMS.name());
  private static final Map<String, Name> EVENTS =
      Map.of("events", Name.of(ValueType.INTEGER, frame -> frame.events));

  final Map<String, Column> columns;
  private final Map<String, Name> names = new LinkedHashMap<>();

  /** A value of the model's own that is called {@code events} hides the built-in one. */
  Filters(ModelScope scope, Collection<String> values) {
    for (Collection<String> part : List.of(BUILT_IN, values)) {
      for (String text : part) {
        Name name = scope.name(text);
        names.put(text, requireNonNull(name == null ? EVENTS.get(text) : name));
      }
    }
    Map<String, Column> all = new LinkedHashMap<>();
    names.forEach((text, name) -> all.put(text, scope.with(Map.of(text, name)).column(text)));
    columns = Collections.unmodifiableMap(all);
  }

  /** Whether all of a list of conditions hold. */
  Predicate<InstanceFrame> read(Yaml filter, ZoneId zone) {
    List<Predicate<InstanceFrame>> all =
        filter.items().stream().map(item -> one(item, zone)).toList();
    return frame -> {
      for (Predicate<InstanceFrame> condition : all) {
        if (!condition.test(frame)) {
          return false;
        }
      }
      return true;
    };
  }

  private Predicate<InstanceFrame> one(Yaml item, ZoneId zone) {
    try {
      Condition condition = Condition.read(item.text("a condition"), columns, zone);
      Name name = requireNonNull(names.get(condition.column().name()));
      return frame -> condition.match().holds(name.read(frame));
    } catch (Mismatch e) {
      throw item.error(e.reason());
    }
  }
}
