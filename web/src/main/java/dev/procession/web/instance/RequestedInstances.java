package dev.procession.web.instance;

import com.google.common.base.Strings;
import com.google.common.collect.ImmutableTable;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Table;
import dev.procession.ejb.analysis.Analysis;
import dev.procession.ejb.analysis.InstanceLinks;
import dev.procession.ejb.analysis.InstanceOrder;
import dev.procession.ejb.analysis.Instances;
import dev.procession.ejb.analysis.Outlooks;
import dev.procession.ejb.analysis.fact.Facts;
import dev.procession.ejb.catalog.Generation;
import dev.procession.ejb.store.Page;
import dev.procession.ejb.store.Paging;
import dev.procession.engine.field.Column;
import dev.procession.engine.field.Mismatch;
import dev.procession.engine.forecast.Outlook;
import dev.procession.engine.instance.Instance;
import dev.procession.engine.model.Model;
import dev.procession.engine.model.filter.Filter;
import dev.procession.engine.model.rule.InstanceValues;
import dev.procession.web.filter.RequestedFilter;
import dev.procession.web.http.Parameters;
import dev.procession.web.http.Refusal;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds the instances that a request asks for, alike for the API and the pages. */
@Dependent
class RequestedInstances {
  /** Many, since each page sorts all the instances to find the next ones. */
  private static final int IDS_AT_ONCE = 50_000;

  private static final int ROWS_AT_ONCE = 2_000;

  private final Instances instances;
  private final InstanceLinks links;
  private final Outlooks outlooks;
  private final RequestedFilter filter;
  private final Parameters parameters;

  @Inject
  RequestedInstances(
      Instances instances,
      InstanceLinks links,
      Outlooks outlooks,
      RequestedFilter filter,
      Parameters parameters) {
    this.outlooks = outlooks;
    this.links = links;
    this.instances = instances;
    this.filter = filter;
    this.parameters = parameters;
  }

  /** Reads {@code sort}: a value, a field, or after {@code @} what each instance adds to a KPI. */
  static InstanceOrder order(Model model, Parameters parameters) {
    try {
      return FirstInstances.order(model, Strings.nullToEmpty(parameters.text("sort")));
    } catch (Mismatch e) {
      throw new Mismatch("Sort: " + e.reason());
    }
  }

  static Refusal missing(Generation generation, String id) {
    return Refusal.notFound(
        "The process '" + generation.model().process() + "' has no instance '" + id + "'");
  }

  /** The page that the request asks for. */
  Page<InstanceAnswer> list(Generation generation) {
    InstanceOrder order = order(generation.model(), parameters);
    Paging paging = parameters.paging();
    return of(generation, filter.read(generation, analysis -> analysis.ids(order, paging)));
  }

  Page<InstanceAnswer> of(Generation generation, Page<String> ids) {
    return new Page<>(answers(generation, ids.items()), ids.next());
  }

  /** The IDs of all instances under the request's filter. A bad filter is refused at once. */
  Iterable<String> ids(Generation generation, InstanceOrder order) {
    Filter chosen = filter.of(generation.model());
    return Page.all(
        IDS_AT_ONCE,
        paging -> filter.read(generation, chosen, analysis -> analysis.ids(order, paging)));
  }

  /** All instances that the request asks for. Only a few of them are in memory at a time. */
  Iterable<InstanceAnswer> all(Generation generation) {
    Iterable<String> ids = ids(generation, order(generation.model(), parameters));
    List<Column> named = named(generation.model());
    return Iterables.concat(
        Iterables.transform(
            Iterables.partition(ids, ROWS_AT_ONCE),
            some -> {
              Table<String, String, String> texts =
                  named.isEmpty()
                      ? ImmutableTable.of()
                      : filter.read(generation, Filter.NONE, all -> all.texts(named, some));
              return Lists.transform(
                  answers(generation, some), each -> each.with(named, texts.row(each.id())));
            }));
  }

  /** The further columns that {@link #all} fills. */
  List<Column> named(Model model) {
    return new ValueWording(model).named(filter.of(model), order(model, parameters));
  }

  private List<InstanceAnswer> answers(Generation generation, List<String> ids) {
    return instances.findAll(generation.id(), ids).stream()
        .map(stored -> InstanceAnswer.of(generation.model(), stored))
        .toList();
  }

  Optional<InstanceAnswer> find(Generation generation, String id) {
    return instances
        .find(generation.id(), id)
        .map(stored -> InstanceAnswer.of(generation.model(), stored));
  }

  /** An instance, with what it is waiting for. */
  InstanceDetails details(Generation generation, String id, Facts.Wait wait) {
    InstanceAnswer answer = find(generation, id).orElseThrow(() -> missing(generation, id));
    Map<String, List<String>> linked = links.of(generation, id);
    Instance state = instances.state(generation, id).orElse(null);
    BigDecimal age = answer.ageAt(Instant.now());
    if (state == null) {
      return new InstanceDetails(answer, age, Map.of(), List.of(), null, null, null, linked, null);
    }
    InstanceValues values = state.values();
    Outlook outlook = outlooks.of(generation, state, wait);
    return new InstanceDetails(
        answer,
        age,
        values.runningStopwatches(),
        outlook.deadlines(),
        outlook.forecast(),
        outlook.basis(),
        values.autoEnd(),
        linked,
        values.conforms());
  }

  long count(Generation generation) {
    return filter.read(generation, Analysis::count);
  }
}
