package dev.procession.ejb.work;

import static dev.procession.ejb.store.OwnedTable.Owner.GENERATION;
import static dev.procession.ejb.store.OwnedTable.Owner.PROCESS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.procession.ejb.store.OwnedTable;
import dev.procession.ejb.work.projection.Projections;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Holds the list of projections against the schema. */
@ExtendWith(ManualNode.Extension.class)
class ProjectionsIT {

  @Test
  void everyTableWithRowsOfAnInstanceAGenerationOrAProcessIsKnownToRemoval(ManualNode node) {
    List<OwnedTable> projected =
        node.get(Projections.class).all().stream().flatMap(each -> each.tables().stream()).toList();

    assertThat(tablesWith(node, "generation_id"))
        .containsExactlyInAnyOrderElementsOf(
            names(projected, table -> table.owner() == GENERATION));
    assertThat(tablesWith(node, "process_id"))
        .containsExactlyInAnyOrderElementsOf(
            names(
                projected,
                table -> table.owner() == PROCESS,
                "event",
                "repair",
                "generation",
                "deleted_process",
                "duplicate_count",
                "saved_view",
                // A deleted process's work counts as done, so its rows go like any.
                "pending",
                "removal"));
    assertThat(tablesWith(node, "instance"))
        .containsExactlyInAnyOrderElementsOf(
            names(
                projected,
                table -> "instance".equals(table.instanceColumn()),
                "event",
                "repair",
                "rejected_addressee"));
  }

  /**
   * Takes the tables that are no projection too. The package of removal deals with each of those by
   * name.
   */
  private static List<String> names(
      List<OwnedTable> projected, Predicate<OwnedTable> which, String... others) {
    return Stream.concat(projected.stream().filter(which).map(OwnedTable::name), Stream.of(others))
        .toList();
  }

  private static List<String> tablesWith(ManualNode node, String column) {
    return node.texts(
        """
        SELECT table_name FROM information_schema.columns WHERE table_schema = 'public' AND column_name = '%s'
        """
            .formatted(column));
  }
}
