package dev.procession.web.map;

import static org.assertj.core.api.Assertions.assertThat;

import dev.procession.engine.map.View;
import dev.procession.engine.model.Model;
import dev.procession.web.filter.FilterBar;
import org.junit.jupiter.api.Test;

class MapLinksTest {
  private static final MapExcerpt.Path A_TO_D = new MapExcerpt.Path("A", "D", 1, null);

  @Test
  void anActivityAndAPathCanBeClickedInEitherOrder() {
    assertThat(bar(links(links("").activity("X").narrowed()).path(A_TO_D).narrowed()).chips())
        .extracting(FilterBar.Chip::text)
        .containsExactly("Did X", "Went from A to D");
    assertThat(bar(links(links("").path(A_TO_D).narrowed()).activity("X").narrowed()).chips())
        .extracting(FilterBar.Chip::text)
        .containsExactly("Did X", "Went from A to D");
  }

  @Test
  void aPathIsAddedOnceThoughOtherPathsHaveItsEnds() {
    String narrowed = links("?activity=A&next=B&activity=C&next=D").path(A_TO_D).narrowed();

    assertThat(bar(links(narrowed).path(A_TO_D).narrowed()).chips())
        .extracting(FilterBar.Chip::text)
        .containsExactly("Went from A to B", "Went from C to D", "Went from A to D");
  }

  @Test
  void theMapsOwnSettingsStayOnTheMap() {
    MapLinks links = links("/map?has=A&by=time&paths=50");

    assertThat(links.variant("1f").narrowed())
        .isEqualTo("/map?has=A&by=time&paths=50&variant=1f&view=steps");
    assertThat(links.variant("1f").instances())
        .isEqualTo("/processes/p/instances?has=A&variant=1f&view=steps");
    assertThat(links.api("map")).isEqualTo("/api/processes/p/map?has=A&view=steps");
  }

  @Test
  void anActivityThatTheFilterAsksForCannotBeLeftOut() {
    assertThat(links("/map?has=A").without("A")).isNull();
    assertThat(links("/map?has=A").without("B")).isEqualTo("/map?has=A&lacks=B");
  }

  private static MapLinks links(String address) {
    return new MapLinks(bar(address), View.STEPS);
  }

  private static FilterBar bar(String address) {
    return FilterBar.of(Model.none("p"), address);
  }
}
