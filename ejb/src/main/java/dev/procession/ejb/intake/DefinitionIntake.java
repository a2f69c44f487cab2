package dev.procession.ejb.intake;

import com.google.common.collect.Multimaps;
import dev.procession.api.Event;
import dev.procession.ejb.catalog.DiagramDeployments;
import dev.procession.ejb.catalog.DiagramSource;
import dev.procession.ejb.catalog.ProcessDirectory;
import dev.procession.engine.event.DefinitionEvent;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.util.List;

/**
 * Takes engines' definitions out of the stream of events, into the catalog. Any thread may call it.
 */
@Dependent
class DefinitionIntake {
  private final StoreCheck stores;
  private final ProcessDirectory directory;
  private final DiagramDeployments diagrams;

  @Inject
  DefinitionIntake(StoreCheck stores, ProcessDirectory directory, DiagramDeployments diagrams) {
    this.stores = stores;
    this.directory = directory;
    this.diagrams = diagrams;
  }

  /** Reads one, and changes nothing. */
  AddressedEvent.ToCatalog address(Event event) {
    DefinitionEvent definition = DefinitionEvent.read(event);
    String process = directory.nameOf(event);
    return new AddressedEvent.ToCatalog(
        process, DiagramSource.definition(process, definition), event.source());
  }

  /** Each process has a transaction of its own, so that this never waits while it holds another. */
  void store(List<AddressedEvent.ToCatalog> definitions) {
    Multimaps.index(definitions, AddressedEvent.ToCatalog::process)
        .asMap()
        .forEach(
            (process, own) ->
                stores.store(
                    sql -> {
                      diagrams.define(
                          sql,
                          process,
                          own.stream().map(AddressedEvent.ToCatalog::diagram).toList(),
                          own.iterator().next().source());
                      return true;
                    }));
  }
}
