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
  private final FakePatternHost host = new FakePatternHost(100);

  @Test
  void listenersFireInTheOrderOfTheirCreation() {
    host.on("x", all(template("A", List.of(equal(0, 7)))));
    host.on(
        "y",
        all(
            new PatternTerm.Template<>(
                null, List.of(), PatternTerm.NO_SLOT, PatternTerm.Phase.ORDINARY)));
    host.on("z", all(A));
    host.reload();
    host.send("A", 1, 7);
    assertThat(host.log).containsExactly("xA1@1", "y@1", "zA1@1");
  }

  @Test
  void quitActsAtOnceEvenOnTheEventInHand() {
    Listener<String> first = host.on("x", then(all(A), B));
    Listener<String> second = host.on("y", B);
    host.action = listener -> assertThat(first.quit() && second.quit()).isTrue();
    host.send("A", 1);
    host.send("A", 2);
    host.send("B", 3);
    assertThat(host.log).containsExactly("xA1B3@3");
    assertThat(host.listeners.isEmpty()).isTrue();
  }

  @Test
  void aListenerStartedByAnActionDoesNotSeeTheEventInHand() {
    host.on("x", A);
    host.action = listener -> host.on("y", A);
    host.send("A", 1);
    assertThat(host.log).containsExactly("xA1@1", "xend@1");
  }

  @Test
  void aListenerThatIsTrueWhenCreatedWaitsForItsHost() {
    Listener<String> listener = host.listeners.start(Pattern.compile(not(A), Terms.SLOTS), "x", 0);
    assertThat(listener.isReady()).isTrue();
    assertThat(host.log).isEmpty();
    assertThatThrownBy(host::save).hasMessageContaining("await delivery");
    host.listeners.deliver(listener);
    assertThat(host.log).containsExactly("x@0", "xend@0");
  }

  @Test
  void unmatchedSeesOnlyWhatNoOrdinaryTemplateMatchedAndCompletedSeesAll() {
    host.on(
        "done", all(new PatternTerm.Template<>("A", List.of(), 0, PatternTerm.Phase.COMPLETED)));
    host.on(
        "other", all(new PatternTerm.Template<>("A", List.of(), 0, PatternTerm.Phase.UNMATCHED)));
    host.on("seven", all(template("A", List.of(equal(0, 7)))));
    host.send("A", 1, 7);
    host.send("A", 2, 8);
    assertThat(host.log).containsExactly("sevenA1@1", "doneA1@1", "otherA2@2", "doneA2@2");
  }

  @Test
  void theFormsOfOneEventArriveTogether() {
    host.on("x", and(A, not(B)));
    host.on("y", then(A, B));
    host.listeners.offerForms(
        List.of(
            new FakePatternHost.TestEvent("A", 0, List.of()),
            new FakePatternHost.TestEvent("B", 0, List.of())),
        0);
    assertThat(host.log).containsExactly("xend@0");
  }

  @Test
  void aFailingOperandEndsOnlyItsOwnListener() {
    Operand<String> broken =
        (name, bound) -> {
          throw new ArithmeticException(" divided by zero");
        };
    host.on(
        "x", then(A, and(waitFor(5), template("B", List.of(new Qualifier.Equal<>(0, broken))))));
    host.on("y", all(A));
    host.send("A", 1);
    assertThat(host.log).containsExactly("x divided by zero", "yA1@1");
    assertThat(host.listeners.nextDue()).isEqualTo(Due.NEVER);
  }

  @Test
  void runawayGrowthMeetsTheLimit() {
    host.on("", then(all(A), B));
    for (int second = 0; second < 200; second++) {
      host.send("A", second);
    }
    assertThat(host.log)
        .containsExactly("Expected a listener to have at most 100 partial matches, but found more");
  }

  @Test
  void anExpressionThatCompletesEndlesslyMeetsTheLimit() {
    assertThatThrownBy(() -> host.on("", all(not(A))))
        .hasMessage("Expected a listener to have at most 100 steps at one instant, but found more");
    assertThat(host.listeners.isEmpty()).isTrue();
  }

  @Test
  void completionsThatCanFindNoNewPartnerAreNotKept() {
    Listener<String> listener = host.on("", and(all(A), B));
    host.send("B", 0);
    for (int second = 0; second < 200; second++) {
      host.send("A", second);
    }
    assertThat(host.log).hasSize(200);
    assertThat(listener.size()).isEqualTo(3);
  }

  @Test
  void timersFireByTimeThenByListenerWhicheverWereCancelled() {
    record Waiting(int number, int second, Listener<String> listener) {}
    Random random = new Random(1);
    List<Waiting> waiting = new ArrayList<>();
    for (int i = 0; i < 2000; i++) {
      int second = 1 + random.nextInt(300);
      waiting.add(new Waiting(i, second, host.on("t" + i, waitFor(second))));
      if (random.nextBoolean()) {
        waiting.remove(random.nextInt(waiting.size())).listener().quit();
      }
    }
    waiting.sort(Comparator.comparingInt(Waiting::second));
    assertThat(host.listeners.pending().stream().map(Listeners.Pending::listener))
        .isEqualTo(waiting.stream().map(Waiting::listener).toList());
    host.send("A", 300);
    assertThat(host.log.stream().filter(line -> !line.contains("end")))
        .isEqualTo(waiting.stream().map(w -> "t" + w.number() + "@" + w.second()).toList());
  }
}
