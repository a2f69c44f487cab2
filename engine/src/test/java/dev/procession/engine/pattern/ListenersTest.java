package dev.procession.engine.pattern;

import static dev.procession.engine.pattern.Terms.A;
import static dev.procession.engine.pattern.Terms.B;
import static dev.procession.engine.pattern.Terms.all;
import static dev.procession.engine.pattern.Terms.and;
import static dev.procession.engine.pattern.Terms.equal;
import static dev.procession.engine.pattern.Terms.not;
import static dev.procession.engine.pattern.Terms.template;
import static dev.procession.engine.pattern.Terms.then;
import static dev.procession.engine.pattern.Terms.waitFor;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ListenersTest {
  private final Stage stage = new Stage(100);

  @Test
  void listenersFireInTheOrderOfTheirCreation() {
    stage.on("x", all(template("A", List.of(equal(0, 7)))));
    stage.on(
        "y",
        all(
            new PatternTerm.Template<>(
                null, List.of(), PatternTerm.NO_SLOT, PatternTerm.Phase.ORDINARY)));
    stage.on("z", all(A));
    stage.reload();
    stage.send("A", 1, 7);
    assertThat(stage.log).containsExactly("xA1@1", "y@1", "zA1@1");
  }

  @Test
  void quitActsAtOnceEvenOnTheEventInHand() {
    Listener<String> first = stage.on("x", then(all(A), B));
    Listener<String> second = stage.on("y", B);
    stage.action = listener -> assertThat(first.quit() && second.quit()).isTrue();
    stage.send("A", 1);
    stage.send("A", 2);
    stage.send("B", 3);
    assertThat(stage.log).containsExactly("xA1B3@3");
    assertThat(stage.listeners.isEmpty()).isTrue();
  }

  @Test
  void aListenerStartedByAnActionDoesNotSeeTheEventInHand() {
    stage.on("x", A);
    stage.action = listener -> stage.on("y", A);
    stage.send("A", 1);
    assertThat(stage.log).containsExactly("xA1@1", "xend@1");
  }

  @Test
  void aListenerThatIsTrueWhenCreatedWaitsForItsHost() {
    Listener<String> listener = stage.listeners.start(Pattern.compile(not(A), Terms.SLOTS), "x", 0);
    assertThat(listener.isReady()).isTrue();
    assertThat(stage.log).isEmpty();
    assertThatThrownBy(stage::save).hasMessageContaining("await delivery");
    stage.listeners.deliver(listener);
    assertThat(stage.log).containsExactly("x@0", "xend@0");
  }

  @Test
  void unmatchedSeesOnlyWhatNoOrdinaryTemplateMatchedAndCompletedSeesAll() {
    stage.on(
        "done", all(new PatternTerm.Template<>("A", List.of(), 0, PatternTerm.Phase.COMPLETED)));
    stage.on(
        "other", all(new PatternTerm.Template<>("A", List.of(), 0, PatternTerm.Phase.UNMATCHED)));
    stage.on("seven", all(template("A", List.of(equal(0, 7)))));
    stage.send("A", 1, 7);
    stage.send("A", 2, 8);
    assertThat(stage.log).containsExactly("sevenA1@1", "doneA1@1", "otherA2@2", "doneA2@2");
  }

  @Test
  void theFormsOfOneEventArriveTogether() {
    stage.on("x", and(A, not(B)));
    stage.on("y", then(A, B));
    stage.listeners.offerForms(
        List.of(new Stage.Happening("A", 0, List.of()), new Stage.Happening("B", 0, List.of())), 0);
    assertThat(stage.log).containsExactly("xend@0");
  }

  @Test
  void aFailingOperandEndsOnlyItsOwnListener() {
    Operand<String> broken =
        (name, bound) -> {
          throw new ArithmeticException(" divided by zero");
        };
    stage.on(
        "x", then(A, and(waitFor(5), template("B", List.of(new Qualifier.Equal<>(0, broken))))));
    stage.on("y", all(A));
    stage.send("A", 1);
    assertThat(stage.log).containsExactly("x divided by zero", "yA1@1");
    assertThat(stage.listeners.nextDue()).isEqualTo(Due.NEVER);
  }

  @Test
  void runawayGrowthMeetsTheLimit() {
    stage.on("", then(all(A), B));
    for (int second = 0; second < 200; second++) {
      stage.send("A", second);
    }
    assertThat(stage.log)
        .containsExactly("Expected a listener to have at most 100 partial matches, but found more");
  }

  @Test
  void anExpressionThatCompletesEndlesslyMeetsTheLimit() {
    assertThatThrownBy(() -> stage.on("", all(not(A))))
        .hasMessage("Expected a listener to have at most 100 steps at one instant, but found more");
    assertThat(stage.listeners.isEmpty()).isTrue();
  }

  @Test
  void completionsThatCanFindNoNewPartnerAreNotKept() {
    Listener<String> listener = stage.on("", and(all(A), B));
    stage.send("B", 0);
    for (int second = 0; second < 200; second++) {
      stage.send("A", second);
    }
    assertThat(stage.log).hasSize(200);
    assertThat(listener.size()).isEqualTo(3);
  }

  @Test
  void timersFireByTimeThenByListenerWhicheverWereCancelled() {
    record Waiting(int number, int second, Listener<String> listener) {}
    Random random = new Random(1);
    List<Waiting> waiting = new ArrayList<>();
    for (int i = 0; i < 2000; i++) {
      int second = 1 + random.nextInt(300);
      waiting.add(new Waiting(i, second, stage.on("t" + i, waitFor(second))));
      if (random.nextBoolean()) {
        waiting.remove(random.nextInt(waiting.size())).listener().quit();
      }
    }
    waiting.sort(Comparator.comparingInt(Waiting::second));
    assertThat(stage.listeners.pending().stream().map(Listeners.Pending::listener))
        .isEqualTo(waiting.stream().map(Waiting::listener).toList());
    stage.send("A", 300);
    assertThat(stage.log.stream().filter(line -> !line.contains("end")))
        .isEqualTo(waiting.stream().map(w -> "t" + w.number() + "@" + w.second()).toList());
  }
}
