package dev.procession.web.instance;

import com.google.common.collect.Lists;
import dev.procession.ejb.analysis.Instances;
import dev.procession.ejb.analysis.Selection;
import dev.procession.ejb.catalog.Generation;
import dev.procession.ejb.store.Page;
import dev.procession.ejb.store.Paging;
import dev.procession.engine.model.rule.InstanceValues;
import dev.procession.web.http.Parameters;
import dev.procession.web.http.Refusal;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Finds the instances that a request asks for, alike for the API and the pages. */
@Dependent
class RequestedInstances {
  /** Many, since for most orders the database sorts all instances to find the next ones. */
  private static final int IDS_AT_ONCE = 50_000;

  private static final int ROWS_AT_ONCE = 2_000;

  private final Instances instances;

  @Inject
  RequestedInstances(Instances instances) {
    this.instances = instances;
  }

  static Refusal missing(Generation generation, String id) {
    return Refusal.notFound(
        "The process '" + generation.model().process() + "' has no instance '" + id + "'");
  }

  Page<InstanceAnswer> list(
      Generation generation, Selection selection, Selection.Sort sort, Paging paging) {
    return instances
        .list(generation, selection, sort, paging)
        .map(stored -> InstanceAnswer.of(generation.model(), stored));
  }

  /** Visits every instance of a list, and holds only a few of them in memory at a time. */
  void forEach(
      Generation generation,
      Selection selection,
      Selection.Sort sort,
      Consumer<InstanceAnswer> visitor) {
    String cursor = null;
    do {
      Page<String> ids =
          instances.ids(generation, selection, sort, new Paging(IDS_AT_ONCE, cursor));
      for (List<String> part : Lists.partition(ids.items(), ROWS_AT_ONCE)) {
        instances
            .findAll(generation.id(), part)
            .forEach(stored -> visitor.accept(InstanceAnswer.of(generation.model(), stored)));
      }
      cursor = ids.next();
    } while (cursor != null);
  }

  Optional<InstanceAnswer> find(Generation generation, String id) {
    return instances
        .find(generation.id(), id)
        .map(stored -> InstanceAnswer.of(generation.model(), stored));
  }

  /** An instance, with what it is waiting for. */
  InstanceDetails details(Generation generation, String id) {
    InstanceAnswer answer = find(generation, id).orElseThrow(() -> missing(generation, id));
    InstanceValues values =
        instances.state(generation, id).orElseThrow(() -> missing(generation, id)).values();
    return new InstanceDetails(answer, values.runningStopwatches(), values.deadlines());
  }

  long count(Generation generation, Parameters parameters) {
    return instances.count(generation, Selections.read(generation.model(), parameters));
  }
}
