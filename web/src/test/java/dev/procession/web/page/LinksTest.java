package dev.procession.web.page;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

class LinksTest {
  @Test
  void dotsAreSpelledApartInAPathOnly() {
    assertThat(Links.with(Links.instance(".", ".."), "search", ".."))
        .isEqualTo("/processes/;./instances/;..?search=..");
    assertThat(Links.instance("...", ";..")).isEqualTo("/processes/.../instances/%3B..");
  }

  @Test
  void anyTextSurvivesAQuery() {
    String text = "a&b=c?d+e %f/ü#";

    String address = Links.with(Links.plus(Links.with("/x", "k", "old"), "where", text), "k", text);

    assertThat(Links.parameters(address))
        .containsExactly(Map.entry("where", text), Map.entry("k", text));
    assertThat(Links.without(Links.minus(address, "where", text), "k")).isEqualTo("/x");
  }
}
