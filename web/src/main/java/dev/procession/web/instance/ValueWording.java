package dev.procession.web.instance;

import com.fasterxml.jackson.databind.JsonNode;
import dev.procession.ejb.analysis.InstanceOrder;
import dev.procession.engine.field.Column;
import dev.procession.engine.map.Seconds;
import dev.procession.engine.model.Model;
import dev.procession.engine.model.filter.Fields;
import dev.procession.engine.model.filter.Filter;
import dev.procession.engine.model.filter.Vocabulary;
import dev.procession.engine.wording.Wording;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts the values of a model's instances into words. */
public record ValueWording(Model model) {
  /** Pages show these values apart from those that the model declares. */
  private static final Set<String> BUILT_IN =
      Set.of("instance", "started", "ended", "completed", "duration", "span");

  private static final Set<String> OF_FACTS =
      Set.of(
          Vocabulary.LAST_ACTIVITY.name(),
          Vocabulary.LAST_RESOURCE.name(),
          Vocabulary.DEVIATIONS.name());

  /**
   * A list that is sorted by what only running instances have is a work queue, and has all these.
   */
  private static final List<String> OF_QUEUE =
      Stream.of(
              Vocabulary.RISK,
              Vocabulary.TIME_LEFT,
              Vocabulary.LAST_ACTIVITY,
              Vocabulary.WAITING,
              Vocabulary.EXPECTED_END)
          .map(Column::name)
          .toList();

  /** The values that the model declares. */
  public List<Column> columns() {
    return model.columns().stream().filter(column -> !BUILT_IN.contains(column.name())).toList();
  }

  /** The fields and other values of the facts alone that a list is sorted or filtered by. */
  List<Column> named(Filter filter, InstanceOrder order) {
    Vocabulary vocabulary = model.vocabulary();
    return Stream.concat(
            Stream.concat(
                Stream.of(order.column().name()),
                Vocabulary.OF_RUNNING.contains(order.column().name())
                        && !model.declares(order.column().name())
                    ? OF_QUEUE.stream().filter(model::offers)
                    : Stream.empty()),
            filter.parts().stream().flatMap(part -> part.names().stream()))
        .filter(
            name ->
                Fields.isField(name)
                    || ((OF_FACTS.contains(name) || Vocabulary.OF_RUNNING.contains(name))
                        && !model.filterable().containsKey(name)))
        .distinct()
        .map(vocabulary::column)
        .toList();
  }

  /** Whether a column lines up on the right. */
  public static boolean isAmount(Column column) {
    return switch (column.kind()) {
      case INTEGER, DECIMAL, FLOAT, DURATION -> true;
      case STRING, BOOLEAN, TIME -> false;
    };
  }

  public String text(InstanceAnswer instance, Column column) {
    JsonNode value = instance.values().get(column.name());
    if (value == null || value.isNull()) {
      return Wording.ABSENT;
    }
    if (Vocabulary.isRisk(column)) {
      return Wording.risk(value.asDouble());
    }
    return switch (column.isDuration() ? Column.Kind.DURATION : column.kind()) {
      case STRING -> value.asText();
      case INTEGER -> Wording.number(value.asLong());
      case DECIMAL, FLOAT -> Wording.exact(value.decimalValue());
      case BOOLEAN -> value.asBoolean() ? "Yes" : "No";
      case TIME -> time(Instant.parse(value.asText()));
      case DURATION -> Wording.duration(value.decimalValue(), column.basis());
    };
  }

  public String time(@Nullable Instant time) {
    return Wording.time(time, model.zone());
  }

  /** The time since a running instance started, and absent for any other. */
  public static String age(InstanceAnswer instance) {
    return Wording.duration(instance.ageAt(Instant.now()));
  }

  /** From its first event to its last. */
  public static String span(InstanceAnswer instance) {
    Instant started = instance.started();
    Instant latest = instance.latest();
    return Wording.duration(
        started == null || latest == null ? null : Seconds.between(started, latest));
  }
}
