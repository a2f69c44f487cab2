package dev.procession.ejb.work;

import static java.time.Duration.ofDays;
import static org.assertj.core.api.Assertions.assertThat;

import dev.procession.ejb.node.Nodes;
import dev.procession.ejb.operations.removal.Deletions;
import dev.procession.ejb.operations.removal.Erasures;
import dev.procession.ejb.operations.removal.Expiry;
import dev.procession.ejb.store.Precondition;
import dev.procession.engine.model.ModelException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Erasure, retention and deletion, while a node holds events of what they remove in memory. */
@ExtendWith(ManualNode.Extension.class)
class HeldEventsIT {
  private static final String MODEL =
      """
      events: {Placed: , Done: }
      end: [Done]
      triggers: {placed: {when: Placed(), alert: Placed}}
      kpis: {all: {count: instances}}
      """;

  private final ManualNode node;

  HeldEventsIT(ManualNode node) throws ModelException {
    this.node = node;
    node.deploy(MODEL + "retention: 30 days");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void heldEventsDoNotBringAnErasedInstanceBack(boolean erasedByAnotherNode) {
    node.store("Placed", "gone", "again", "kept");

    ManualNode eraser = erasedByAnotherNode ? node.another() : node;
    erase(eraser, "gone");
    erase(eraser, "again");
    node.store("New", "again");
    node.work();

    assertThat(node.events()).isEqualTo(Map.of("again", 1L, "kept", 1L));
    assertThat(node.texts("SELECT instance FROM alert")).containsExactly("kept");
    node.verify();
  }

  @Test
  void heldEventsOfADeletedProcessDoNotReachTheNextOfItsName() {
    node.store("Placed", "deleted");

    node.another()
        .get(Deletions.class)
        .delete(node.shown().processId(), Precondition.NONE, "admin");
    node.clock().turn(Nodes.CACHE_TIME);
    node.store("Placed", "new");
    node.work();

    assertThat(node.events()).containsOnlyKeys("new");
    node.verify();
  }

  @Test
  void duringABuildOnlyWhatHasExpiredUnderBothVersionsAndHasNoEventWaitingGoes() throws Exception {
    complete("both", "busy", "erased");
    node.clock().turn(ofDays(20));
    complete("one");
    node.deploy(MODEL + "retention: 60 days");
    build();
    erase(node, "erased");
    node.clock().turn(ofDays(45));
    node.store("Note", "busy");

    node.watermark();
    node.get(Expiry.class).step();
    assertThat(node.shown().version()).isOne();
    assertThat(node.events()).isEqualTo(Map.of("one", 2L, "busy", 2L));

    node.work();
    build();
    assertThat(node.shown().version()).isEqualTo(2);
    assertThat(node.events()).isEqualTo(Map.of("one", 2L, "busy", 3L));
    assertThat(node.texts("SELECT instance FROM alert")).containsExactlyInAnyOrder("one", "busy");
    node.verify();
  }

  private void complete(String... instances) {
    node.store("Placed", instances);
    node.store("Done", instances);
    node.work();
  }

  /** Computes one page of the new version or, where none is left, shows it. */
  private void build() {
    node.step(node.get(GenerationBuilder.class)::step);
  }

  private static void erase(ManualNode node, String instance) {
    assertThat(node.get(Erasures.class).erase(node.shown().processId(), instance, false, "admin"))
        .isPresent();
  }
}
