package dev.procession.web.http;

import static java.util.stream.Collectors.joining;

import dev.procession.ejb.catalog.Catalog;
import dev.procession.ejb.catalog.Generation;
import dev.procession.engine.kpi.Kpi;
import dev.procession.engine.model.Model;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import jakarta.ws.rs.core.Response;
import java.util.List;
import java.util.Optional;

/** Finds what readers see of the process that an address names. */
@Dependent
public class ShownGenerations {
  private final Catalog catalog;

  @Inject
  ShownGenerations(Catalog catalog) {
    this.catalog = catalog;
  }

  /** Refuses a process whose model does not compile, since no figure of it can be trusted. */
  public Generation generation(String process) {
    Generation generation = evenIfFaulty(process);
    Optional<String> fault = generation.faultSentence();
    if (fault.isPresent()) {
      throw new Refusal(Response.Status.CONFLICT, fault.get());
    }
    return generation;
  }

  /** For listing a process, mending its model, or removing it. */
  public Generation evenIfFaulty(String process) {
    return catalog
        .shown(process)
        .orElseThrow(() -> Refusal.notFound("There is no process named '" + process + "'"));
  }

  public static Kpi kpi(Model model, String name) {
    List<Kpi> kpis = model.kpis();
    String known =
        kpis.isEmpty() ? "it has none" : kpis.stream().map(Kpi::name).collect(joining(", "));
    return model
        .kpi(name)
        .orElseThrow(
            () ->
                Refusal.notFound(
                    "Expected a KPI of this process (" + known + "), but found '" + name + "'"));
  }

  /** The same, of a process that must have a diagram. */
  public Generation withDiagram(String process) {
    Generation generation = generation(process);
    if (!generation.model().conformance().isOn()) {
      throw Refusal.notFound("The process '" + process + "' has no diagram");
    }
    return generation;
  }
}
