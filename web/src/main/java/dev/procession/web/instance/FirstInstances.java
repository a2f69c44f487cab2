package dev.procession.web.instance;

import com.google.common.collect.Table;
import dev.procession.ejb.analysis.Analysis;
import dev.procession.ejb.analysis.InstanceOrder;
import dev.procession.ejb.analysis.Instances;
import dev.procession.ejb.catalog.Generation;
import dev.procession.ejb.store.Page;
import dev.procession.ejb.store.Paging;
import dev.procession.engine.field.Column;
import dev.procession.engine.model.Model;
import dev.procession.web.filter.FilterBar;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.util.List;
import java.util.function.Supplier;

/** Reads the first rows of a list of instances with no request at hand. Any thread may call it. */
@Dependent
public class FirstInstances {
  private final Instances instances;

  @Inject
  FirstInstances(Instances instances) {
    this.instances = instances;
  }

  /**
   * Reads a list's {@code sort}, which may be empty.
   *
   * @throws Mismatch if the process has no such value
   */
  public static InstanceOrder order(Model model, String sort) {
    String name = sort.replaceFirst("^-", "");
    if (name.isEmpty()) {
      return InstanceOrder.LATEST_FIRST;
    }
    Column column =
        name.startsWith("@") && model.kpi(name.substring(1)).isPresent()
            ? new Column(name, Column.Kind.DECIMAL)
            : model.vocabulary().column(name);
    return new InstanceOrder(column, !name.equals(sort));
  }

  /** Chooses them in the facts. The result reads their rows, once the facts are free for others. */
  public Supplier<InstanceList> choose(
      Generation generation, Analysis analysis, FilterBar bar, InstanceOrder order, int most) {
    Model model = generation.model();
    List<String> ids = analysis.ids(order, new Paging(most, null)).items();
    List<Column> named = new ValueWording(model).named(bar.filter(), order);
    Table<String, String, String> texts = analysis.texts(named, ids);
    return () -> {
      List<InstanceAnswer> rows =
          instances.findAll(generation.id(), ids).stream()
              .map(stored -> InstanceAnswer.of(model, stored).with(named, texts.row(stored.id())))
              .toList();
      return new InstanceList(bar, order, new Page<>(rows, null), true, null, null);
    };
  }
}
