package dev.procession.web.filter;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ImmutableListMultimap;
import dev.procession.engine.model.Model;
import org.junit.jupiter.api.Test;

class FilterBarTest {
  private static final Model MODEL = Model.none("p");

  @Test
  void removingOnePairKeepsTheOthersTogether() {
    FilterBar bar =
        FilterBar.of(MODEL, "/m?earlier=A&later=B&earlier=C&later=D&earlier=A&later=D&paths=5");

    assertThat(bar.chips())
        .map(FilterBar.Chip::link)
        .containsExactly(
            "/m?earlier=C&later=D&earlier=A&later=D&paths=5",
            "/m?earlier=A&later=B&earlier=A&later=D&paths=5",
            "/m?earlier=A&later=B&earlier=C&later=D&paths=5");
  }

  @Test
  void onlyTheFilterAndThePeriodGoToOtherPages() {
    assertThat(FilterBar.of(MODEL, "/m?has=A&by=time&period=week&sort=span").links().to("/x"))
        .isEqualTo("/x?has=A&period=week");
  }

  @Test
  void aKpiInTheFilterTakesItsPeriodAlongWhenAnotherIsClicked() {
    assertThat(
            FilterBar.of(MODEL, "/m?has=A&kpi=%40volume&period=week").links().withoutPeriod("/x"))
        .isEqualTo("/x?has=A&behind=kpi%3D%2540volume%26period%3Dweek");
  }

  @Test
  void anotherTabKeepsThePeriodOfAKpiOnlyIfThatChoosesByTheStart() {
    assertThat(new FilterLinks("/m?has=A&kpi=%40volume&period=week").tab(MODEL, "/x"))
        .isEqualTo("/x?has=A&behind=kpi%3D%2540volume%26period%3Dall&period=week");
    assertThat(new FilterLinks("/m?kpi=%40backlog&period=week").tab(MODEL, "/x"))
        .isEqualTo("/x?behind=kpi%3D%2540backlog%26period%3Dweek");
  }

  @Test
  void aPathIsAddedUnlessThatVeryPairIsThere() {
    String both = "/m?activity=A&next=B&activity=C&next=D";

    assertThat(FilterLinks.plus(both, ImmutableListMultimap.of("activity", "C", "next", "D")))
        .isEqualTo(both);
    assertThat(FilterLinks.plus(both, ImmutableListMultimap.of("activity", "A", "next", "D")))
        .isEqualTo(both + "&activity=A&next=D");
  }
}
