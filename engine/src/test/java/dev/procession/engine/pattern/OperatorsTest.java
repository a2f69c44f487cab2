package dev.procession.engine.pattern;

import static dev.procession.engine.pattern.FakePatternHost.play;
import static dev.procession.engine.pattern.Terms.A;
import static dev.procession.engine.pattern.Terms.B;
import static dev.procession.engine.pattern.Terms.C;
import static dev.procession.engine.pattern.Terms.all;
import static dev.procession.engine.pattern.Terms.and;
import static dev.procession.engine.pattern.Terms.not;
import static dev.procession.engine.pattern.Terms.or;
import static dev.procession.engine.pattern.Terms.then;
import static dev.procession.engine.pattern.Terms.waitFor;
import static dev.procession.engine.pattern.Terms.window;
import static dev.procession.engine.pattern.Terms.within;
import static dev.procession.engine.pattern.Terms.xor;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;

class OperatorsTest {
  @Test
  void andPairsEachCompletionWithEveryEarlierOneOfTheOtherSide() {
    assertThat(play(and(all(A), all(B)), "A1 A2 B3 A4"))
        .containsExactly("A1B3@3", "A2B3@3", "A4B3@4");
  }

  @Test
  void oneEventCompletesBothSidesOfAnAndButFiresAnOrOnce() {
    assertThat(play(and(A, A), "A1")).containsExactly("A1@1", "end@1");
    assertThat(play(all(or(A, A)), "A1")).containsExactly("A1@1");
  }

  @Test
  void notWinsWhereOneEventMatchesBothSides() {
    assertThat(play(and(A, not(A)), "A1")).containsExactly("end@1");
    assertThat(play(and(not(A), A), "A1")).containsExactly("end@1");
    assertThat(play(and(waitFor(2), not(waitFor(2))), "")).containsExactly("end@2");
    assertThat(play(and(A, not(xor(A, B))), "A1")).containsExactly("end@1");
  }

  @Test
  void aListenerIsDroppedOnceItsNotIsFalse() {
    assertThat(play(and(all(A), not(B)), "A1 A2 B3 A4")).containsExactly("A1@1", "A2@2", "end@3");
  }

  @Test
  void notsThatAreGroupedTogetherStillLapse() {
    assertThat(play(and(and(not(A), not(B)), C), "C1")).containsExactly("C1@1", "end@1");
    assertThat(play(and(and(not(A), not(B)), C), "B1 C2")).containsExactly("end@1");
    assertThat(play(and(or(not(A), not(B)), all(C)), "A1 C2 B3 C4"))
        .containsExactly("C2@2", "end@3");
    assertThat(play(and(or(A, not(B)), C), "B1 C2 A3")).containsExactly("A3C2@3", "end@3");
    assertThat(play(and(or(A, not(B)), C), "C1 A2")).containsExactly("C1@1", "end@1");
  }

  @Test
  void notIsTrueFromItsActivation() {
    assertThat(play(not(A), "A1")).containsExactly("@0", "end@0");
    assertThat(play(not(not(A)), "A1")).containsExactly("end@0");
    assertThat(play(then(A, within(not(B), 5)), "A1 B2")).containsExactly("A1@1", "end@1");
  }

  @Test
  void notHoldsForGoodOnceItsOperandHasFailed() {
    assertThat(play(and(A, not(within(B, 2))), "B3 A4")).containsExactly("A4@4", "end@4");
  }

  @Test
  void xorFiresForOneSideWhileTheOtherIsNotComplete() {
    assertThat(play(xor(A, B), "B1 A2")).containsExactly("B1@1", "end@1");
    assertThat(play(xor(A, A), "A1")).containsExactly("end@1");
    assertThat(play(xor(all(A), B), "A1 A2 B3 A4")).containsExactly("A1@1", "A2@2", "end@3");
    assertThat(play(all(xor(A, or(A, B))), "A1 B2")).containsExactly("B2@2");
    assertThat(play(xor(within(A, 1), B), "A2 B3")).containsExactly("B3@3", "end@3");
  }

  @Test
  void whatComesExactlyAtTheDeadlineIsLate() {
    assertThat(play(within(A, 2), "A2")).containsExactly("end@2");
    assertThat(play(within(waitFor(2), 2), "")).containsExactly("end@2");
    assertThat(play(and(waitFor(2), not(A)), "A2")).containsExactly("@2", "end@2");
  }

  @Test
  void theSlidingFormKeepsEachLatestCompletionForItsTime() {
    assertThat(play(window(A, B, 5), "A1 B6 B8 A12")).containsExactly("A12B8@12", "end@12");
    assertThat(play(all(window(A, B, 5)), "A1 A2 B3 B4 A5")).containsExactly("A2B3@3", "A5B4@5");
    assertThat(play(window(not(B), A, 5), "B1 A2")).containsExactly("end@1");
  }

  @Test
  void randomExpressionsDoTheSameWhenSavedAndLoadedAfterEveryEvent() {
    Random random = new Random(4);
    int firings = 0;
    for (int round = 0; round < 1500; round++) {
      StringBuilder events = new StringBuilder();
      for (int second = 92; second < 100; second++) {
        events.append(" ").append("ABC".charAt(random.nextInt(3))).append(second);
      }
      PatternTerm<String> term = then(waitFor(91), within(randomTerm(random, 3), 9));
      firings += play(term, events.toString()).size() - 1;
    }
    assertThat(firings).isGreaterThan(1500);
  }

  private static PatternTerm<String> randomTerm(Random random, int depth) {
    if (depth == 0) {
      int leaf = random.nextInt(4);
      return leaf == 3
          ? waitFor(2 + random.nextInt(3))
          : Terms.template("ABC".substring(leaf, leaf + 1));
    }
    PatternTerm<String> left = randomTerm(random, depth - 1);
    PatternTerm<String> right = randomTerm(random, random.nextInt(depth));
    return switch (random.nextInt(8)) {
      case 0 -> all(right);
      case 1 -> and(left, right);
      case 2 -> or(left, right);
      case 3 -> xor(left, right);
      case 4 -> and(left, not(right));
      case 5 -> within(left, 1 + random.nextInt(4));
      case 6 -> window(left, right, 3);
      default -> then(left, right);
    };
  }
}
