package dev.procession.engine.model.rule;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.procession.engine.field.ValueType;
import dev.procession.engine.language.syntax.Syntax;
import dev.procession.engine.model.yaml.Yaml;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Finds the {@link Quantity} of expressions that have compiled, and follows the metrics that they
 * name. For one thread, while a model is read.
 */
final class Quantities {
  private static final int MOST_NESTED_METRICS = 16;

  private final Events events;
  private final ModelScope values;
  private final Map<Name, Metric> metrics = new HashMap<>();
  private final Map<Name, Quantity> known = new HashMap<>();
  private final boolean spansAreSeconds;
  private int depth;

  Quantities(List<Metric> declared, Events events, ModelScope values) {
    this(declared, events, values, false);
  }

  private Quantities(
      List<Metric> declared, Events events, ModelScope values, boolean spansAreSeconds) {
    this.spansAreSeconds = spansAreSeconds;
    this.events = events;
    this.values = values;
    declared.forEach(metric -> metrics.put(requireNonNull(values.name(metric.name())), metric));
  }

  /**
   * The metrics that pages show as durations. Here a literal such as {@code 4 hours} is one too. It
   * is none for a KPI, whose bounds a file may then give as plain numbers.
   */
  static Set<String> durations(List<Metric> declared, Events events, ModelScope values) {
    Quantities quantities = new Quantities(declared, events, values, true);
    return declared.stream()
        .map(Metric::name)
        .filter(name -> quantities.of(name, values).equals(Quantity.SECONDS))
        .collect(toSet());
  }

  Quantity of(Yaml expression, ModelScope scope) {
    String text = expression.text("an expression").strip();
    return scope.name(text) != null
        ? of(text, scope)
        : Quantity.of(
            Syntax.expression(Formula.sourceOf(expression)),
            name -> of(name, scope),
            spansAreSeconds);
  }

  private Quantity of(String text, ModelScope scope) {
    Name name = scope.name(text);
    if (name == null) {
      return Quantity.OTHER;
    } else if (name.isDuration() || scope.column(text).basis().working()) {
      return Quantity.SECONDS;
    } else if (name.type() == ValueType.TIME) {
      return Quantity.TIME;
    }
    Metric metric = metrics.get(name);
    if (metric == null
        || !ModelScope.typeOf(name.type()).isNumber()
        || depth == MOST_NESTED_METRICS) {
      return Quantity.OTHER;
    }
    // A metric that adds to itself meets this entry.
    if (known.putIfAbsent(name, Quantity.OTHER) == null) {
      depth++;
      known.put(name, of(metric.definition()));
      depth--;
    }
    return requireNonNull(known.get(name));
  }

  private Quantity of(Yaml metric) {
    Stream<Quantity> set =
        metric.get("set").entries("expressions").stream()
            .map(entry -> of(entry.value(), events.named(entry.key()).scope()));
    Stream<Quantity> derived =
        Stream.concat(
                Stream.of(metric.get("is")),
                metric.get("cases").items().stream().map(each -> each.get("value")))
            .filter(each -> !each.isNothing())
            .map(each -> of(each, values));
    return Stream.concat(set, derived).reduce(Quantity::or).orElse(Quantity.OTHER);
  }
}
