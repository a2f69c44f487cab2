package dev.procession.ear;

import static dev.procession.ear.stack.Sample.event;
import static org.assertj.core.api.Assertions.assertThat;

import dev.procession.ear.stack.SharedServer;
import dev.procession.ear.stack.Stack;
import org.junit.jupiter.api.Test;

@SharedServer
class EventTimesIT {
  private static final String PROCESS = "java-times";

  private final Stack stack;

  EventTimesIT(Stack stack) {
    this.stack = stack;
  }

  @Test
  void aDayOfTheYear26StaysThatDay() {
    stack.send(event(PROCESS, "Early", "Sent").at("0026-11-05T10:00:00Z"));

    assertThat(stack.instance(PROCESS, "Early").path("started").asText())
        .isEqualTo("0026-11-05T10:00:00Z");
  }

  @Test
  void timesAsJavaPrintsThemAreTakenOverHttpAndJms() {
    stack.post("/api/events", event(PROCESS, "A", "Posted").at("2026-03-02T09:00Z"));
    stack.send(event(PROCESS, "A", "Sent").at("2026-03-02T11:00+01:00[Europe/Paris]"));

    assertThat(
            stack
                .api()
                .get("/api/processes/" + PROCESS + "/instances/A/events")
                .findValuesAsText("time"))
        .containsExactly("2026-03-02T09:00:00Z", "2026-03-02T10:00:00Z");
  }
}
