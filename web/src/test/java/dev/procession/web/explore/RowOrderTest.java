package dev.procession.web.explore;

import static org.assertj.core.api.Assertions.assertThat;

import dev.procession.ejb.analysis.Breakdowns;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RowOrderTest {
  @Test
  void membersAreOrderedAsPeopleCountAndTheAbsentOneIsLast() {
    List<GroupRow> rows =
        Stream.of("(none)", "Group 10", "group 9", "10", "-2", "9.5")
            .map(member -> new GroupRow(List.of(member), null, 1, null, 0))
            .toList();

    assertThat(members(new RowOrder("first", false).sorted(rows)))
        .containsExactly("-2", "9.5", "10", "group 9", "Group 10", "(none)");
  }

  @Test
  void aGroupThatOnlyOnePeriodHasComesLastByItsChangeEitherWay() {
    List<GroupRow> rows =
        GroupRow.join(
            List.of(group("new", 9), group("up", 5), group("down", 1)),
            List.of(group("up", 2), group("down", 2), group("past", 7)),
            null);

    assertThat(members(new RowOrder("change", true).sorted(rows)))
        .containsExactly("up", "down", "new", "past");
    assertThat(members(new RowOrder("change", false).sorted(rows)))
        .containsExactly("down", "up", "new", "past");
  }

  @Test
  void aCountRisesFromZeroAndFallsToIt() {
    List<GroupRow> rows =
        GroupRow.join(List.of(group("new", 9)), List.of(group("past", 7)), BigDecimal.ZERO);

    assertThat(rows).map(row -> row.change().intValue()).containsExactly(9, -7);
  }

  private static Breakdowns.Group group(String member, int value) {
    return new Breakdowns.Group(List.of(member), BigDecimal.valueOf(value), 1);
  }

  private static List<String> members(List<GroupRow> rows) {
    return rows.stream().map(row -> row.members().get(0)).toList();
  }
}
