package dev.procession.engine.pattern;

import static dev.procession.engine.pattern.Terms.A;
import static dev.procession.engine.pattern.Terms.all;
import static dev.procession.engine.pattern.Terms.and;
import static dev.procession.engine.pattern.Terms.equal;
import static dev.procession.engine.pattern.Terms.not;
import static dev.procession.engine.pattern.Terms.template;
import static dev.procession.engine.pattern.Terms.then;
import static dev.procession.engine.pattern.Terms.waitFor;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class QualifiersTest {
  /** A value that counts how often it is hashed or compared. */
  private record Counted(int value, AtomicLong operations) {
    @Override
    public boolean equals(Object other) {
      operations.incrementAndGet();
      return other instanceof Counted counted && counted.value == value;
    }

    @Override
    public int hashCode() {
      operations.incrementAndGet();
      return value;
    }
  }

  private record Bounds(
      @Nullable Integer low, boolean withLow, @Nullable Integer high, boolean withHigh) {
    static Bounds random(Random random) {
      int low = random.nextInt(20);
      return new Bounds(
          random.nextInt(5) == 0 ? null : low,
          random.nextBoolean(),
          random.nextInt(5) == 0 ? null : low - 1 + random.nextInt(6),
          random.nextBoolean());
    }

    boolean hold(int value) {
      return (low == null || value > low || (withLow && value == low))
          && (high == null || value < high || (withHigh && value == high));
    }

    Qualifier<String> on(int field) {
      return new Qualifier.Range<>(
          field,
          low == null ? null : (name, bound) -> low,
          withLow,
          high == null ? null : (name, bound) -> high,
          withHigh);
    }
  }

  @Test
  void numbersAreEqualByValueAndWhatIsAbsentEqualsNothing() {
    FakePatternHost host = new FakePatternHost();
    host.on("decimal", all(template("A", List.of(equal(0, new BigDecimal("1.50"))))));
    host.on("zero", all(template("A", List.of(equal(1, 0.0)))));
    host.on("nan", all(template("A", List.of(equal(1, Double.NaN)))));
    host.on("absent", all(template("A", List.of(equal(0, null)))));
    host.send("A", 1, new BigDecimal("1.5"), -0.0);
    host.send("A", 2, null, Double.NaN);
    assertThat(host.log).containsExactly("decimalA1@1", "zeroA1@1");
  }

  @Test
  void theIndexFindsWhatAScanWouldFind() {
    record Wanted(String name, int key, Bounds first, Bounds second) {}
    Random random = new Random(2);
    FakePatternHost host = new FakePatternHost();
    List<Wanted> open = new ArrayList<>();
    int matches = 0;
    for (int i = 0; i < 3000; i++) {
      Wanted wanted =
          new Wanted("w" + i, random.nextInt(2), Bounds.random(random), Bounds.random(random));
      open.add(wanted);
      host.on(
          wanted.name(),
          template(
              "A",
              List.of(
                  wanted.first().on(2),
                  equal(1, wanted.key()),
                  equal(0, 9),
                  wanted.second().on(3))));
      if (i % 100 == 0) {
        host.reload();
      }
      int key = random.nextInt(2);
      int x = random.nextInt(24);
      int y = random.nextInt(24);
      List<Wanted> met =
          open.stream()
              .filter(w -> w.key() == key && w.first().hold(x) && w.second().hold(y))
              .toList();
      host.log.clear();
      host.send("A", 0, 9, key, x, y);
      assertThat(host.log.stream().filter(line -> !line.contains("end")))
          .isEqualTo(met.stream().map(w -> w.name() + "A0@0").toList());
      open.removeAll(met);
      matches += met.size();
    }
    assertThat(matches).isGreaterThan(1000);
  }

  @Test
  void anEventCostsTheSameWithAHundredOrAHundredThousandWaiting() {
    assertThat(costOfShipping(100_000)).isEqualTo(costOfShipping(100));
  }

  private static long costOfShipping(int open) {
    AtomicLong operations = new AtomicLong();
    Operand<String> id = (name, bound) -> ((FakePatternHost.TestEvent) bound[0]).fields().get(0);
    PatternTerm<String> shipped = template("B", List.of(new Qualifier.Equal<>(0, id)));
    FakePatternHost host = new FakePatternHost();
    Listener<String> listener = host.on("", then(all(A), and(waitFor(60), not(shipped))));
    for (int i = 0; i < open; i++) {
      host.send("A", 0, new Counted(i, operations));
    }
    operations.set(0);
    for (int i = 0; i < 50; i++) {
      host.send("B", 1, new Counted(i, operations));
    }
    assertThat(listener.size()).isEqualTo(2 + 4 * (open - 50));
    return operations.get() + host.fieldReads;
  }

  @Test
  void rangesAreSearchedAndNotScanned() {
    FakePatternHost host = new FakePatternHost();
    for (int i = 0; i < 20_000; i++) {
      host.on("r" + i, all(template("A", List.of(new Bounds(i, true, i + 1, false).on(0)))));
    }
    host.comparisons = 0;
    for (int i = 0; i < 100; i++) {
      host.send("A", 1, 200 * i);
    }
    assertThat(host.log).hasSize(100);
    assertThat(host.comparisons / 100).isLessThan(100);
  }
}
