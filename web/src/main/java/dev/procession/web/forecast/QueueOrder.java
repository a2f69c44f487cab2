package dev.procession.web.forecast;

import dev.procession.ejb.analysis.Analysis;
import dev.procession.ejb.analysis.InstanceOrder;
import dev.procession.ejb.analysis.WorkQueue;
import dev.procession.ejb.store.Page;
import dev.procession.ejb.store.Paging;
import dev.procession.engine.field.Column;
import dev.procession.engine.field.Mismatch;
import dev.procession.engine.forecast.Forecaster;
import dev.procession.engine.model.Model;
import dev.procession.engine.model.filter.Vocabulary;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The order of the work queue. Its columns are the built-in values, also where a model hides one.
 */
public record QueueOrder(Column column, boolean descending) {
  private static final List<Column> OWN =
      List.of(
          Vocabulary.AGE,
          Vocabulary.LAST_ACTIVITY,
          Vocabulary.WAITING,
          Vocabulary.TIME_LEFT,
          Vocabulary.RISK,
          Vocabulary.EXPECTED_END);

  /** Of these, the most urgent instance has the lowest. */
  private static final Set<String> LOWEST_FIRST =
      Set.of("instance", Vocabulary.LAST_ACTIVITY.name(), Vocabulary.TIME_LEFT.name());

  /**
   * Reads {@code sort}. Without it, the most urgent come first, as far as the forecaster can tell.
   *
   * @throws Mismatch if it names no value
   */
  static QueueOrder of(Model model, Forecaster forecaster, @Nullable String sort) {
    if (sort == null) {
      return forecaster.knowsRisks()
          ? new QueueOrder(Vocabulary.RISK, true)
          : new QueueOrder(Vocabulary.AGE, true);
    }
    String name = sort.replaceFirst("^-", "");
    try {
      return new QueueOrder(
          OWN.stream()
              .filter(each -> each.name().equals(name))
              .findFirst()
              .orElseGet(() -> model.vocabulary().column(name)),
          sort.startsWith("-"));
    } catch (Mismatch e) {
      throw new Mismatch("Sort: " + e.reason());
    }
  }

  /** A page of the running instances among those of an analysis. */
  Page<WorkQueue.Waiting> page(Analysis analysis, Paging paging) {
    Analysis running = analysis.running();
    Column sorted = OWN.contains(column) ? analysis.selection().builtInColumn(column) : column;
    Page<String> ids = running.ids(new InstanceOrder(sorted, descending), paging);
    return new Page<>(running.queue().waiting(ids.items()), ids.next());
  }

  /** The value of {@code aria-sort} for a column. */
  public @Nullable String of(String name) {
    return column.name().equals(name) ? (descending ? "descending" : "ascending") : null;
  }

  /**
   * The {@code sort} that a click on a column asks for: the most urgent first, unless it is so
   * already.
   */
  public String after(String name) {
    boolean down = column.name().equals(name) ? !descending : !LOWEST_FIRST.contains(name);
    return down ? "-" + name : name;
  }
}
