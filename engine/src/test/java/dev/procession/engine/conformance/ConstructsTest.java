package dev.procession.engine.conformance;

import static dev.procession.engine.conformance.Checked.against;
import static dev.procession.engine.conformance.Sketch.graph;
import static dev.procession.engine.conformance.Sketch.node;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** What each construct of BPMN allows, for logs of tasks alone and for an engine's. */
class ConstructsTest {
  private static final String TIMER =
      "<timerEventDefinition><timeDuration>P1D</timeDuration></timerEventDefinition>";
  private static final String ERROR = "<errorEventDefinition errorRef='oops'/>";
  private static final String MANY = "<multiInstanceLoopCharacteristics/>";

  @Test
  void aRunningInstanceNeedsOnlyTheBeginningOfARun() {
    against(graph("s>A>B>C>e"))
        .gives(
            """
            A B C =
            s ^A A ^B B ^C C e ProcessEnded =
            a b c =
            A ... =
            A = -B -C
            A C ... = -B
            A B B C = +B
            A Z B C = +Z
            A e B C = +e
            A !B !ProcessEnded =
            """);
  }

  @Test
  void gatewaysChooseForkAndLoop() {
    against(graph("s>x1>A>p1>B>p2>x2>D>e p1>C>p2 x2>x1"))
        .gives(
            """
            A C B D =
            A B C A C B D =
            s x1 A p1 B p2 C p2 x2 D e =
            A B D = -C
            A B C D D = +D
            """);
    against(graph("s>v>c1>A>e v>c2>B>e")).gives("A =\nv c2 B =\nA B = +B\nc1 B = +c1\n");
  }

  @Test
  void anInclusiveJoinWaitsForJustTheBranchesThatWereTaken() {
    against(
            graph(
                "s>o1>A>B>o2>Z>e o1>C>o2 o1>D>o2", node("inclusiveGateway o1 default='o1-D'", "")))
        .gives(
            """
            C Z =
            A C B Z =
            D Z =
            A C Z = -B
            C Z A B = +Z -Z
            C Z Z = +Z
            D C Z = +D
            """);
  }

  @Test
  void flowsOutOfATaskForkUnlessTheyHaveConditions() {
    against(graph("s>A>B>e A>C>e")).gives("A C B =\nA B = -C\n");
    against(graph("s>A>?B>e A>?C>e")).gives("A C B =\nA B =\nA C =\n");
    against(graph("A>B C")).gives("C A B =\nA B = -C\n");
  }

  @Test
  void anInterruptingEventEndsAllThatIsInItsActivity() {
    against(
            graph(
                "s>in>Z>e t>H>e",
                node("subProcess in", graph("s2>p1>A>B>p2>e2 p1>C>p2")),
                node("boundaryEvent t attachedToRef='in'", TIMER)))
        .gives(
            """
            A C B Z =
            A H =
            H =
            s ^in s2 p1 ^A ^C A ^B !B !C !in t H e =
            A C B e2 in Z =
            A H B = +B
            A C Z = -B
            """);
  }

  @Test
  void aReminderMayBeDoneAfterItsTaskAndAsOftenAsItsTimerFires() {
    String chains = "s>A>B>Z>e t>R>e";
    String head = "boundaryEvent t attachedToRef='B' cancelActivity='false'";

    against(graph(chains, node(head, TIMER)))
        .gives("A B Z =\nA B Z R =\nA t R B !t Z =\nA R R B Z = +R\nR A B Z = +R\n");
    against(graph(chains, node(head, "<messageEventDefinition/>"))).gives("A R R B R R Z =\n");
    assertThat(against(graph(chains, node(head, TIMER))).conformance().check(0).approximations())
        .containsOnlyKeys(Approximation.NON_INTERRUPTING);
  }

  @Test
  void anErrorThatIsDrawnComesFromItsEndEventUnlessTheEngineSaysOtherwise() {
    against(
            graph(
                "s>in>Z>e b>H>e",
                node("subProcess in", graph("s2>A>x>B>e2 x>fail", node("endEvent fail", ERROR))),
                node("boundaryEvent b attachedToRef='in'", ERROR)))
        .gives(
            """
            A H =
            A x b fail H =
            !A b H =
            H = -A
            A Z = -B
            """);
  }

  @Test
  void aTerminateEventEndsOnlyItsOwnScope() {
    String stop = node("endEvent stop", "<terminateEventDefinition/>");

    against(graph("s>in>Z>e", node("subProcess in", graph("s2>p>A>stop p>B>C>e2", stop))))
        .gives("A Z =\nB A Z =\nA stop Z C = +C\nB C Z = -A\nA = -Z\n");
  }

  @Test
  void anEventSubProcessRunsBesideItsScopeOrInItsPlace() {
    String beside =
        graph("m>N>e3", node("startEvent m isInterrupting='false'", "<messageEventDefinition/>"));
    String instead = graph("k>K>e4", node("startEvent k", "<messageEventDefinition/>"));

    against(
            graph(
                "s>A>B>e",
                node("subProcess one triggeredByEvent='true'", beside),
                node("subProcess two triggeredByEvent='true'", instead)))
        .gives("A N N B N =\nA K =\nN k K =\nA K B = +K\nA K K = +K\n");
  }

  @Test
  void aMultiInstanceActivityRunsAnyNumberOfTimes() {
    String overList =
        "<multiInstanceLoopCharacteristics><loopDataInputRef/></multiInstanceLoopCharacteristics>";

    against(graph("s>M>Z>e", node("task M", MANY)))
        .gives("M M M M#multiInstanceBody Z =\nZ = -M\nM Z M = +M\n");
    against(graph("s>M>Z>e", node("task M", overList))).gives("Z =\n");
    against(graph("s>in>Z>e", node("subProcess in", MANY + graph("s2>A>B>e2"))))
        .gives("A A B A B B Z =\nA A B Z = -B\n");
    against(
            graph(
                "s>in>Z>e",
                node("subProcess in", "<standardLoopCharacteristics/>" + graph("s2>A>B>e2"))))
        .gives("A B A B Z =\nA A B B Z = -B -A\n");
  }

  @Test
  void aCompletionConditionMayCutRunsShort() {
    String until =
        "<multiInstanceLoopCharacteristics><completionCondition/></multiInstanceLoopCharacteristics>";

    against(graph("s>in>Z>e", node("subProcess in", until + graph("s2>A>B>e2"))))
        .gives("A A B !B Z =\nA A B Z B = +B\n");
  }

  @Test
  void oneRunOfManyMayBeCancelledWhileAnotherGoesOn() {
    String each =
        graph(
            "s2>in>C>e2 t>e2",
            node("subProcess in", graph("s3>A>B>e3")),
            node("boundaryEvent t attachedToRef='in'", TIMER));

    against(graph("s>all>Z>e", node("subProcess all", MANY + each)))
        .gives(
            "A A t B C Z =\n"
                + "A B C ".repeat(30)
                + "Z =\n"
                + "A ".repeat(8)
                + "B C ".repeat(8)
                + "Z =\n");
    against(graph("s>all>Z>e", node("subProcess all", MANY + graph("s2>A>x>B>e2 x>C>e2"))))
        .gives("s2 A ".repeat(200) + "x B e2 x C e2 ".repeat(100) + "Z =\n");
  }

  @Test
  void aCallIsOneStepOrTheStepsOfItsProcess() {
    String call = graph("s>Call>Z>e", node("callActivity Call calledElement='other'", ""));

    against(call).gives("Call Z =\nZ = -Call\n");
    against(
            call,
            node(
                "process other",
                graph("s2>A>B>Again>e2", node("callActivity Again calledElement='other'", ""))))
        .gives("Call Z =\nA B Again Z =\nA B Again Call Z =\nA Again Z = -B\n");
  }

  @Test
  void linksAdHocWorkComplexGatewaysAndCompensationFit() {
    String link = "<linkEventDefinition name='on'/>";

    against(
            graph(
                "s>A>go come>B>e",
                node("intermediateThrowEvent go", link),
                node("intermediateCatchEvent come", link)))
        .gives("A B =\nA = -B\n");
    against(graph("s>in>Z>e", node("adHocSubProcess in", graph("A B"))))
        .gives("B A B Z =\nZ =\nZ A = +A\n");
    against(graph("s>p>A>k>Z>e p>B>k")).gives("A Z B =\nA B = -Z\n");
    Checked undone = against(graph("s>A>e", node("task Undo isForCompensation='true'", "")));
    undone.gives("A Undo =\n");
    assertThat(undone.conformance().check(0).approximations())
        .containsOnlyKeys(Approximation.COMPENSATION);
  }

  @Test
  void anActivityThatAFlowLeadsToIsNeededDespiteItsMarkOfCompensation() {
    against(graph("s>A>Book>e", node("task Book isForCompensation='true'", "")))
        .gives("A Book =\nA = -Book\n");
  }

  @Test
  void nobodyIsBlamedForADiagramThatCannotEnd() {
    Checked stuck = against(graph("s>x>A>p>Z>e x>B>p"));

    stuck.gives("A ... =\nA = undecided\n");
    assertThat(stuck.conformance().check(0).hasRun()).isFalse();
  }
}
