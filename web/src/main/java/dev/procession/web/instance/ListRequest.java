package dev.procession.web.instance;

import static java.util.Objects.requireNonNullElse;

import dev.procession.ejb.analysis.Selection;
import dev.procession.engine.instance.Figure;
import dev.procession.engine.kpi.Share;
import dev.procession.engine.model.Model;
import dev.procession.engine.model.filter.Condition;
import dev.procession.web.http.Parameters;
import dev.procession.web.http.Refusal;
import dev.procession.web.kpi.PeriodChoice;
import dev.procession.web.page.Links;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What the address of the list's page asks for. Where the API refuses a bad part, this leaves it
 * out and notes why, so that the reader keeps the page and the other filters. For one thread.
 */
final class ListRequest {
  private final List<Condition> conditions = new ArrayList<>();
  private final Model model;
  final List<String> problems = new ArrayList<>();
  final Selection selection;
  final Selection.Sort sort;
  final InstanceList.@Nullable ConditionForm refusedCondition;

  /** The address of the list's first page, with only the parts that could be read. */
  String address;

  ListRequest(Model model, Parameters parameters, String requested) {
    this.model = model;
    address = Links.without(requested, "column", "is", "value");
    for (String text : parameters.all("where")) {
      add(text, rest -> Links.minus(rest, "where", text));
    }
    String status =
        read(() -> Selections.status(parameters), rest -> Links.without(rest, "status"));
    Figure figure = figure(parameters);
    sort =
        requireNonNullElse(
            read(() -> Selections.sort(model, parameters), rest -> Links.without(rest, "sort")),
            Selection.Sort.LATEST_FIRST);
    refusedCondition = addFromForm(parameters);
    selection = new Selection(parameters.text("search"), status, List.copyOf(conditions), figure);
  }

  /** Joins the form's three fields into one more {@code where}. Returns them if that is refused. */
  private InstanceList.@Nullable ConditionForm addFromForm(Parameters parameters) {
    String column = parameters.text("column");
    if (column == null) {
      return null;
    }
    String comparison = requireNonNullElse(parameters.text("is"), "=");
    String value = parameters.text("value");
    // The space keeps a value that begins with "=" apart from a "<" before it.
    String gap = value != null && value.startsWith("=") ? " " : "";
    String text = column + comparison + gap + requireNonNullElse(value, Share.NONE);
    if (add(text, UnaryOperator.identity())) {
      address = Links.plus(address, "where", text);
      return null;
    }
    return new InstanceList.ConditionForm(column, comparison, requireNonNullElse(value, ""));
  }

  private boolean add(String text, UnaryOperator<String> without) {
    Condition condition =
        read(
            () -> {
              Selections.checkCount(conditions.size() + 1);
              return Selections.condition(model, text);
            },
            without);
    return condition != null && conditions.add(condition);
  }

  private @Nullable Figure figure(Parameters parameters) {
    return read(
        () -> {
          // Reversed dates are the likelier mistake, so they are reported before a missing KPI.
          PeriodChoice.of(parameters, model.zone());
          return Selections.figure(model, parameters);
        },
        Selections::withoutFigure);
  }

  private <T> @Nullable T read(Supplier<@Nullable T> part, UnaryOperator<String> without) {
    try {
      return part.get();
    } catch (Refusal e) {
      problems.add(String.valueOf(e.getMessage()));
      address = without.apply(address);
      return null;
    }
  }
}
