package dev.procession.engine.kpi;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;

class CellChangesTest {
  private static final Instant START = Instant.parse("2026-01-01T00:00:00Z");
  private static final Measure LARGEST = new Measure("largest", Measure.Function.MAX, 0, List.of());

  private final MemoryCells cells = new MemoryCells();
  private final List<Integer> loads = new ArrayList<>();

  @Test
  void aChangeOfAYearsHoursLoadsSomeCellsAtATimeAndFindsTheExtremesThatAreLeft() {
    change(0, 8760, 1);
    assertThat(largest().max()).isEqualByComparingTo("8759");
    assertThat(loads).hasSizeGreaterThan(3).allMatch(count -> count <= 5000);

    change(4000, 8760, -1);

    assertThat(largest().count()).isEqualTo(4000);
    assertThat(largest().max()).isEqualByComparingTo("3999");
  }

  /** Each hour has one share, whose value is the hour's number. */
  private void change(int from, int to, int sign) {
    CellChanges changes = new CellChanges(ZoneOffset.UTC);
    for (int hour = from; hour < to; hour++) {
      Instant at = START.plus(hour, ChronoUnit.HOURS);
      changes.add(new Share(LARGEST, at, BigDecimal.valueOf(hour), List.of()), hour, sign);
    }
    changes.applyTo(
        new CellStore() {
          @Override
          public Map<CellKey, Cell> load(Collection<CellKey> keys) {
            loads.add(keys.size());
            return cells.load(keys);
          }

          @Override
          public void save(Map<CellKey, Cell> changed) {
            cells.save(changed);
          }

          @Override
          public void scan(Grain grain, Interval interval, BiConsumer<CellKey, Cell> visitor) {
            cells.scan(grain, interval, visitor);
          }
        });
  }

  private Aggregate largest() {
    return new CellKpis(cells, ZoneOffset.UTC).aggregate(LARGEST, Interval.ALL);
  }
}
