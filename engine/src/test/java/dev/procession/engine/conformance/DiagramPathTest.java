package dev.procession.engine.conformance;

import static dev.procession.engine.conformance.Checked.against;
import static dev.procession.engine.conformance.Checked.marks;
import static dev.procession.engine.conformance.Sketch.graph;
import static dev.procession.engine.conformance.Sketch.node;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Streams;
import dev.procession.engine.map.Trace;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DiagramPathTest {
  private static final Checked ORDERS = against(graph("s>A>p1>B>p2>x>D>e p1>C>p2 x>E>e"));

  private static String twenty(String each) {
    return IntStream.range(0, 20).mapToObj(each::formatted).collect(joining(" "));
  }

  @Test
  void tasksAloneTellTheFlowsAndTheGatewaysThatWerePassed() {
    DiagramPath path = ORDERS.path("A C B E", true);

    assertThat(marks(path, DiagramMark.FLOW))
        .containsExactlyInAnyOrder(
            "s-A", "A-p1", "p1-B", "p1-C", "B-p2", "C-p2", "p2-x", "x-E", "E-e");
    assertThat(marks(path, DiagramMark.ELEMENT))
        .containsExactlyInAnyOrder("s", "A", "p1", "B", "C", "p2", "x", "E", "e");
  }

  @Test
  void whatAnEngineRecordsIsCountedAsItWasRecorded() {
    assertThat(marks(ORDERS.path("s A p1 B p2 C p2 x !D !ProcessEnded", true), DiagramMark.ELEMENT))
        .containsExactlyInAnyOrder("s", "A", "p1", "B", "p2", "C", "p2", "x", "D");
  }

  @Test
  void aBoundaryEventThatWasOnlyArmedHasNotBeenPassed() {
    Checked timed = against(graph("s>A>e t>H", node("boundaryEvent t attachedToRef='A'", "")));

    DiagramPath armed = timed.path("^A ^t A !t", true);
    assertThat(marks(armed, DiagramMark.ELEMENT)).containsExactlyInAnyOrder("s", "A", "e");
    assertThat(marks(armed, DiagramMark.ARMED)).containsExactly("t");
    assertThat(marks(timed.path("^A ^t !A t H", true), DiagramMark.ELEMENT)).containsOnlyOnce("t");
  }

  @Test
  void aRunningInstanceStandsAtItsOpenStepsOrWhereItsTokensWait() {
    assertThat(marks(ORDERS.path("A", false), DiagramMark.STANDING)).containsExactly("B", "C");
    assertThat(marks(ORDERS.path("A B", false), DiagramMark.STANDING)).containsExactly("C", "p2");
    assertThat(marks(ORDERS.path("A B C", false), DiagramMark.STANDING)).containsExactly("x");

    DiagramPath begun = ORDERS.path("A B C ^E", false);
    assertThat(marks(begun, DiagramMark.STANDING)).containsExactly("E");
    assertThat(marks(begun, DiagramMark.FLOW)).contains("x-E").doesNotContain("x-D", "E-e");
  }

  @Test
  void theTimeAtATaskRunsFromTheStepThatItWaitedFor() {
    Trace trace = ORDERS.path("A C B D", true).trace();

    assertThat(
            Streams.zip(
                trace.timed().stream(),
                trace.seconds().stream(),
                (at, time) -> at.name() + time.intValue()))
        .containsExactly("A60", "C60", "B120", "D60");
  }

  @Test
  void aModelMapsAndIgnoresActivities() {
    Diagram diagram =
        Sketch.diagram(Sketch.file(graph("s>A>B>e", node("task B name='Pay&#10;up'", ""))), "");
    Checked mapped =
        Checked.of(
            diagram,
            new ActivityNames(
                Map.of("Placed", "A", "Paid", "Pay up", "Z", "Gone"), Set.of("Noted")));

    mapped.gives("Placed Noted Paid =\nPlaced Z = +Z -Pay up\n");
    assertThat(mapped.conformance().check(diagram).missingElements()).containsOnlyKeys("Z");
  }

  @Test
  void twentyBranchesAreAlignedExactly() {
    against(graph("s>p1 p2>e " + twenty("p1>T%1$d>p2"))).gives(twenty("T%d") + " =\n");
    assertThat(
            against(graph("s>p1 p2>e " + twenty("p1>T%1$d>p2")))
                .path("T7 T3 T7 T19 T3", true)
                .count())
        .isEqualTo(19);
    against(graph("s>p1 p2>e " + twenty("p1>xa%1$d>T%1$d>xb%1$d>p2 xa%1$d>xb%1$d")))
        .gives("T19 T2 T11 =\n");
    against(graph("s>o1 o2>Z>e " + twenty("o1>T%1$d>o2"))).gives("T19 T2 T11 Z =\nT4 Z T5 = +T5\n");
  }

  @Test
  void aSearchThatMeetsItsBoundReportsOnlyWhatItHasShown() {
    Checked alike = against(graph("s>p1 p2>e " + twenty("p1>T_%1$d>U%1$d>p2")));

    alike.gives("T U3 ... =\nT T T T T ... = undecided\n");
    DiagramPath strange = alike.path("T T T T T T T T T T Z U1 U1", true);
    assertThat(strange.conforms()).isFalse();
    assertThat(strange.count()).isNull();
    assertThat(strange.deviations()).extracting(Deviation::activity).containsExactly("Z");
  }

  @Test
  void anInstancePastTheLimitOfStepsIsStillCheckedAndCounted() {
    Checked loop = against(graph("s>x1>A>x2>e x2>x1"));

    DiagramPath path = loop.path("A ".repeat(DiagramWalk.MOST_STEPS + 5), true);

    assertThat(path.count()).isZero();
    assertThat(marks(path, DiagramMark.ELEMENT)).hasSize(DiagramWalk.MOST_STEPS + 5);
    assertThat(loop.path("A ".repeat(DiagramWalk.MOST_STEPS), true).trace().timed())
        .hasSize(DiagramWalk.MOST_STEPS);
  }
}
