package dev.procession.ear;

import static java.util.stream.Collectors.averagingLong;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.procession.api.Event;
import dev.procession.camunda.CamundaConnector;
import dev.procession.camunda.CamundaEngine;
import dev.procession.cli.client.Endpoint;
import dev.procession.ear.stack.SharedServer;
import dev.procession.ear.stack.Stack;
import dev.procession.emitter.Emitter;
import dev.procession.emitter.EventSink;
import dev.procession.emitter.connector.BpmnEngine;
import dev.procession.emitter.connector.BpmnEngine.Run;
import dev.procession.emitter.connector.BpmnEngine.Task;
import dev.procession.emitter.connector.Deviants;
import dev.procession.engine.bpmn.BpmnException;
import dev.procession.engine.event.DefinitionEvent;
import dev.procession.flowable.FlowableConnector;
import dev.procession.flowable.FlowableEngine;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.camunda.bpm.engine.impl.cfg.StandaloneInMemProcessEngineConfiguration;
import org.flowable.engine.ProcessEngineConfiguration;
import org.flowable.engine.impl.cfg.ProcessEngineConfigurationImpl;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

@SharedServer
class ConnectorIT {
  private static final int INSTANCES = 200;
  private static final String MODEL =
      """
      process: %s
      fields:
        amount: integer
        cancelled: {type: boolean, from: bpmn.cancelled}
      metrics:
        amount: {type: integer, set: {any: event.amount}}
      kpis:
        claimed: {sum: amount}
        reviewTime: {avg: duration, over: steps, where: activity = "Review claim", by: [resource]}
        cancellations: {count: steps, where: cancelled and activity = "ProcessEnded"}
      """;

  private final Stack stack;
  private final ActiveMQConnectionFactory factory;
  private final Emitter emitter;
  private final List<Event> emitted = new ArrayList<>();
  private final Random random = new Random(7);
  private Instant now = Instant.parse("2026-03-02T09:00:00Z");
  private long claimed;
  private long deleted;

  ConnectorIT(Stack stack) {
    this.stack = stack;
    Endpoint broker = stack.rig().server().broker();
    factory =
        new ActiveMQConnectionFactory(
            broker.address().toString(), broker.user(), broker.password());
    emitter = new Emitter(factory);
  }

  @AfterEach
  void disconnect() {
    emitter.close();
    factory.close();
  }

  @Test
  void flowablesInstancesAgreeWithItsHistory() throws BpmnException, IOException {
    var configuration =
        (ProcessEngineConfigurationImpl)
            ProcessEngineConfiguration.createStandaloneInMemProcessEngineConfiguration();
    configuration.setDisableIdmEngine(true);
    configuration.setDisableEventRegistry(true);
    configuration.addConfigurator(new FlowableConnector(sink()));
    try (BpmnEngine engine = new FlowableEngine(configuration.buildProcessEngine())) {
      runAndCompare(engine, "flowableClaim");
    }
  }

  @Test
  void camundasInstancesAgreeWithItsHistory() throws BpmnException, IOException {
    var configuration = new StandaloneInMemProcessEngineConfiguration();
    configuration.getProcessEnginePlugins().add(new CamundaConnector(sink()));
    try (BpmnEngine engine = new CamundaEngine(configuration.buildProcessEngine())) {
      runAndCompare(engine, "camundaClaim");
    }
  }

  @Test
  void theServerTakesAnEventThatIsJustWithinTheEmittersLimits() {
    String deep = "[".repeat(63) + '"' + "é".repeat(520_000) + '"' + "]".repeat(63);
    emitter.emit(Event.of("emitted", "e-1", "Sold").subject("A-1").ends(true).data(deep).build());
    awaitApplied();

    assertThat(stack.instance("emitted", "A-1").path("status").asText()).isEqualTo("completed");
  }

  private EventSink sink() {
    return event -> emitted.add(event) && emitter.emit(event);
  }

  private void runAndCompare(BpmnEngine engine, String process) throws BpmnException, IOException {
    engine.deploy(BpmnEngine.diagram("claim").replace("id=\"claim\"", "id=\"" + process + "\""));
    List<Run> history = new ArrayList<>();
    for (int number = 1; number <= INSTANCES; number++) {
      history.addAll(engine.history(runClaim(engine, process, number)));
    }
    awaitApplied();

    JsonNode summary = stack.rig().summary(process);
    assertThat(summary.path("instances").asLong())
        .isEqualTo(engine.countInstances(process))
        .isEqualTo(INSTANCES);
    assertThat(summary.path("running").asLong())
        .isEqualTo(engine.countRunning(process))
        .isPositive();
    Map<String, Long> steps =
        history.stream()
            .filter(run -> run.end() != null)
            .collect(groupingBy(ConnectorIT::label, HashMap::new, counting()));
    steps.put("ProcessStarted", engine.countInstances(process));
    steps.put("ProcessEnded", engine.countInstances(process) - engine.countRunning(process));
    assertThat(stepCounts(process)).isEqualTo(steps).containsKeys("Amend", "Chase", "Scan");
    assertThatAllConformAndElementsCountAsHistoryDoes(process, history);

    assertThatAShuffledCopyHasTheSameMapAndARetryDoublesNothing(process);

    stack.rig().deploy(process, MODEL.formatted(process));
    awaitApplied();
    assertThat(stack.rig().kpi(process, "claimed").longValue()).isEqualTo(claimed);
    assertThat(stack.rig().kpi(process, "cancellations").longValue())
        .isEqualTo(deleted)
        .isPositive();
    assertReviewTimes(process, history);
  }

  /** One claim in twenty is deleted at its first task, and one is left waiting there. */
  private String runClaim(BpmnEngine engine, String process, int number) {
    int amount = 1 + random.nextInt(400);
    claimed += amount;
    engine.setTime(now);
    String id = engine.start(process, "C-" + number, Map.of("amount", amount));
    if (number % 20 == 0) {
      engine.delete(id, "withdrawn");
      deleted++;
    } else if (number % 20 != 1) {
      for (var tasks = engine.tasks(id); !tasks.isEmpty(); tasks = engine.tasks(id)) {
        if (tasks.get(0).activityId().equals("pay") && random.nextInt(8) == 0) {
          engine.fire(engine.timers(id).get(0));
        } else {
          work(engine, tasks.get(0), number % 50 == 2);
        }
      }
    }
    return id;
  }

  /** Half of the tasks take no time, so that whole transactions share a millisecond. */
  private void work(BpmnEngine engine, Task task, boolean stumbling) {
    now = now.plusMillis(random.nextBoolean() ? 0 : random.nextInt(600_000));
    engine.setTime(now);
    if (task.activityId().equals("review")) {
      engine.assign(task, "clerk-" + (1 + random.nextInt(3)));
      if (stumbling) {
        Map<String, Object> undecided = Map.of("approved", List.of());
        assertThatThrownBy(() -> engine.complete(task, undecided)).hasMessageContaining("approved");
      }
    }
    engine.complete(task, Map.of("approved", random.nextInt(3) > 0));
  }

  private void assertThatAllConformAndElementsCountAsHistoryDoes(String process, List<Run> history)
      throws BpmnException, IOException {
    assertThat(Deviants.among(emitted, emitted.stream().filter(DefinitionEvent::is).toList()))
        .isEmpty();
    JsonNode conformance = stack.api().get("/api/processes/" + process + "/conformance");
    assertThat(conformance.path("conforming").asInt())
        .isEqualTo(conformance.path("instances").asInt())
        .isEqualTo(INSTANCES);
    assertThat(conformance.path("items")).isEmpty();

    Map<String, Long> counts = new HashMap<>();
    for (JsonNode element :
        stack.api().get("/api/processes/" + process + "/diagram/elements").path("elements")) {
      counts.put(element.path("id").asText(), element.path("count").asLong());
    }
    assertThat(counts)
        .isEqualTo(
            history.stream()
                .filter(run -> run.end() != null)
                .collect(groupingBy(Run::activityId, counting())));
  }

  private void assertThatAShuffledCopyHasTheSameMapAndARetryDoublesNothing(String process) {
    String copy = process + "Shuffled";
    Collections.shuffle(emitted, random);
    emitted.forEach(emitter::emit);
    emitted.forEach(event -> emitter.emit(event.copy().process(copy).build()));
    awaitApplied();

    assertThat(stack.rig().summary(process).path("events").asLong())
        .isEqualTo(emitted.stream().filter(event -> !DefinitionEvent.is(event)).count());
    assertThat(stack.rig().summary(process).path("version").asInt()).isEqualTo(1);
    assertThat(map(copy).path("edges"))
        .isNotEmpty()
        .containsExactlyInAnyOrderElementsOf(map(process).path("edges"));
    assertThat(map(copy).path("starts").fieldNames())
        .toIterable()
        .containsExactly("ProcessStarted");
  }

  private void assertReviewTimes(String process, List<Run> history) {
    Map<String, Double> millis =
        history.stream()
            .filter(run -> run.activityId().equals("review") && run.end() != null)
            .collect(
                groupingBy(
                    run -> run.assignee() == null ? "(none)" : run.assignee(),
                    averagingLong(run -> Duration.between(run.start(), run.end()).toMillis())));
    JsonNode groups = stack.kpi(process, "reviewTime?by=resource").path("groups");

    assertThat(millis).containsKeys("clerk-1", "clerk-2", "clerk-3").hasSize(groups.size());
    millis.forEach(
        (clerk, average) ->
            assertThat(groups.required(clerk).asDouble()).isCloseTo(average / 1_000, within(1e-6)));
  }

  private Map<String, Long> stepCounts(String process) {
    Map<String, Long> counts = new HashMap<>();
    for (JsonNode node : map(process).path("nodes")) {
      counts.put(node.path("activity").asText(), node.path("count").asLong());
    }
    return counts;
  }

  private JsonNode map(String process) {
    return stack.api().get("/api/processes/" + process + "/map?view=steps");
  }

  private void awaitApplied() {
    assertThat(emitter.flush(Duration.ofMinutes(1))).isTrue();
    stack.rig().awaitApplied();
  }

  private static String label(Run run) {
    return run.name() == null ? run.activityId() : run.name().replace('\n', ' ');
  }
}
