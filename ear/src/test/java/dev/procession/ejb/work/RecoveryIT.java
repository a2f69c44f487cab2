package dev.procession.ejb.work;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Leases, and the recovery of work whose lease has run out. */
@ExtendWith(ManualNode.Extension.class)
class RecoveryIT {
  private final ManualNode node;
  private final ManualNode other;

  RecoveryIT(ManualNode node) {
    this.node = node;
    other = node.another();
  }

  @Test
  void aPendingRowGoesOnceItsEventsAreApplied() {
    node.store("Placed", "a", "b");
    assertThat(node.texts("SELECT events FROM pending")).containsExactly("2");

    node.work();

    assertThat(node.events()).isEqualTo(Map.of("a", 1L, "b", 1L));
    assertThat(node.texts("SELECT events FROM pending")).isEmpty();
  }

  @Test
  void theWorkOfADeadNodeIsTakenUpWhenItsLeaseEndsAndNotBefore() {
    node.store("Placed", "a");

    node.clock().turn(ofSeconds(5));
    other.get(Recovery.class).step();
    assertThat(other.get(Leases.class).held()).isEmpty();

    node.clock().turn(ofMillis(1));
    recover(other);
    assertThat(other.events()).isEqualTo(Map.of("a", 1L));
    other.verify();
  }

  @Test
  void aLiveNodeKeepsItsLeaseForAsLongAsItHoldsTheEvents() throws Exception {
    node.deploy("standoff: 1 minute");
    node.store("Placed", "a");

    for (int seconds = 4; seconds <= 60; seconds += 4) {
      assertThat(node.events()).isEmpty();
      node.clock().turn(ofSeconds(4));
      other.get(Recovery.class).step();
      node.work();
    }

    assertThat(other.get(Leases.class).held()).isEmpty();
    assertThat(node.events()).isEqualTo(Map.of("a", 1L));
  }

  @Test
  void aNodeThatStopsHandsItsWorkOverWithoutWaitingForTheLease() {
    node.store("Placed", "a");
    node.get(Leases.class).stop();

    node.clock().turn(ofMillis(1));
    recover(other);

    assertThat(other.events()).isEqualTo(Map.of("a", 1L));
  }

  @Test
  void aPausedNodeThatGoesOnAfterItsWorkWasTakenOverCountsNothingTwice() {
    node.store("Placed", "a");
    node.clock().turn(ofSeconds(6));
    recover(other);
    assertThat(other.events()).isEqualTo(Map.of("a", 1L));

    node.work();

    assertThat(node.events()).isEqualTo(Map.of("a", 1L));
    node.verify();
  }

  private static void recover(ManualNode node) {
    node.get(Recovery.class).step();
    node.work();
  }
}
