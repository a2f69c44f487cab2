package dev.procession.emitter.connector;

import static java.util.Comparator.comparing;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.procession.api.Event;
import dev.procession.emitter.EventSink;
import dev.procession.emitter.connector.BpmnEngine.Run;
import dev.procession.emitter.connector.BpmnEngine.Task;
import dev.procession.engine.bpmn.BpmnException;
import dev.procession.engine.event.DefinitionEvent;
import java.io.IOException;
import java.io.Serializable;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Date;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.assertj.core.groups.Tuple;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What every connector must do, tried on a real engine whose clock stands still. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
public abstract class ConnectorBehaviour {
  private static final Instant NINE = Instant.parse("2026-03-02T09:00:00Z");

  private record Customer(String name) implements Serializable {}

  private final List<Event> emitted = new ArrayList<>();
  private final List<Event> definitions = new ArrayList<>();
  private EventSink sink = definitions::add;
  private BpmnEngine engine;

  protected abstract BpmnEngine build(EventSink sink, ConnectorSettings settings);

  /** Runs work in one transaction of the application's, which an exception rolls back. */
  protected abstract void inTransaction(Runnable work);

  @BeforeAll
  void buildEngine() {
    Predicate<String> open = name -> !name.equals("secret");
    engine = build(event -> sink.emit(event), new ConnectorSettings("engine-1", open));
    engine.deploy(BpmnEngine.diagram("claim"));
    engine.deploy(BpmnEngine.diagram("audit"));
    engine.deploy(BpmnEngine.diagram("constructs"));
  }

  @BeforeEach
  void beginAfresh() {
    emitted.clear();
    sink = emitted::add;
    engine.setTime(NINE);
  }

  @AfterAll
  void closeEngine() {
    engine.close();
  }

  @Test
  void eventsOfOneMillisecondSortIntoTheOrderInWhichTheyHappened() {
    String id = startLargeClaim();
    complete(id, "review", Map.of("approved", false));

    assertThat(events(id).stream().map(event -> event.type() + " " + event.lifecycle()))
        .containsExactly(
            "ProcessStarted null",
            "received start",
            "received complete",
            "size start",
            "size complete",
            "review start",
            "review complete",
            "verdict start",
            "verdict complete",
            "amend start");
    assertThat(emitted).extracting(Event::instanceSeq).doesNotHaveDuplicates();
    assertThat(emitted)
        .extracting(Event::source, Event::process, Event::time)
        .containsOnly(tuple("engine-1", "claim", NINE));
  }

  @Test
  void aLoopAndAParallelBranchGiveTheStepsOfTheEnginesHistory() {
    String id = startLargeClaim();
    complete(id, "review", Map.of("approved", false));
    engine.setTime(NINE.plusSeconds(60));
    complete(id, "amend", Map.of());
    complete(id, "review", Map.of("approved", true));
    complete(id, "pay", Map.of());

    assertEndedAsInHistory(id, false);
    assertThat(emitted)
        .filteredOn(event -> !event.type().equals("overdue"))
        .noneMatch(event -> data(event).at("/bpmn/cancelled").asBoolean());
  }

  @Test
  void theResourceIsWhoeverHasTheTaskAtThatEvent() {
    String id = startLargeClaim();
    engine.assign(task(id, "review"), "clerk-1");
    engine.assign(task(id, "review"), "clerk-2");
    complete(id, "review", Map.of("approved", false));

    assertThat(event(id, "review", "start").resource()).isNull();
    assertThat(event(id, "review", "complete").resource()).isEqualTo("clerk-2");
    assertThat(event(id, "amend", "start").resource()).isEqualTo("customer");
  }

  @Test
  void anActivityIsItsLabelOnOneLineOrElseItsId() {
    String large = startLargeClaim();
    String small = engine.start("claim", "C-2", Map.of("amount", 5));

    assertThat(event(large, "review", "start").activity()).isEqualTo("Review claim");
    assertThat(event(small, "fork", "start").activity()).isEqualTo("fork");
  }

  @Test
  void aCommandThatFailsSendsNothing() {
    String id = startLargeClaim();
    emitted.clear();

    assertThatThrownBy(() -> complete(id, "review", Map.of())).hasMessageContaining("approved");
    assertThat(emitted).isEmpty();

    complete(id, "review", Map.of("approved", true));
    assertThat(emitted).filteredOn(event -> event.type().equals("review")).hasSize(1);
  }

  @Test
  void anApplicationsTransactionSendsAtItsCommitAndNotAfterARollback() {
    Runnable failing =
        () -> {
          startLargeClaim();
          throw new IllegalStateException("no stock");
        };
    assertThatThrownBy(() -> inTransaction(failing)).hasMessage("no stock");

    inTransaction(
        () -> {
          complete(engine.start("claim", "C-2", Map.of("amount", 5)), "pay", Map.of());
          assertThat(emitted).isEmpty();
        });

    assertEndedAsInHistory(emitted.get(0).subject(), false);
  }

  @Test
  void aSinkThatThrowsDoesNotFailTheBusiness() {
    sink =
        event -> {
          throw new IllegalStateException("broken");
        };

    assertThat(engine.tasks(startLargeClaim())).hasSize(1);
  }

  @Test
  void aChangedVariableTravelsOnceAndTheBusinessKeyAlways() {
    String id = startLargeClaim();
    engine.setTaskVariable(task(id, "review"), "draft", 1);
    complete(id, "review", Map.of("approved", true, "amount", 400, "secret", "x"));

    assertThat(event(id, "ProcessStarted", null).data())
        .isEqualTo("{\"businessKey\":\"C-1\",\"amount\":500}");
    assertThat(data(event(id, "review", "complete")).path("amount").asInt()).isEqualTo(400);
    assertThat(emitted).filteredOn(event -> data(event).has("approved")).hasSize(1);
    assertThat(emitted)
        .extracting(Event::data)
        .allSatisfy(data -> assertThat(data).contains("C-1").doesNotContain("secret", "draft"));
  }

  @Test
  void aVariableSetWhileTheInstanceWaitsHasAnEventThatIsNoStep() {
    String id = startLargeClaim();
    engine.setVariable(id, "amount", 600);

    assertThat(data(event(id, "VariablesChanged", "update")).path("amount").asInt()).isEqualTo(600);
  }

  @Test
  void plainValuesTravelAndOthersAreNamed() {
    Map<String, Object> variables = new HashMap<>();
    variables.put("amount", new BigDecimal("500.10"));
    variables.put("due", Date.from(NINE));
    variables.put("tags", new ArrayList<>(List.of("a", 1)));
    variables.put("nothing", null);
    variables.put("scan", new byte[] {1});
    variables.put("customer", new Customer("shop"));

    Event first = event(engine.start("claim", "C-1", variables), "ProcessStarted", null);

    assertThat(first.data())
        .contains("\"amount\":500.10", "\"tags\":[\"a\",1]", "\"nothing\":null")
        .contains("\"due\":\"2026-03-02T09:00:00Z\"");
    assertThat(data(first).at("/bpmn/omitted"))
        .extracting(JsonNode::asText)
        .containsExactlyInAnyOrder("scan", "customer");
  }

  @Test
  void subProcessesMultiInstanceTasksAndCallsFollowTheHistory() {
    String id = engine.start("audit", "A-1", Map.of());
    engine.assign(engine.tasks(id).get(0), "auditor-1");
    engine.assign(engine.tasks(id).get(1), "auditor-2");
    engine.tasks(id).forEach(task -> engine.complete(task, Map.of()));
    String called = engine.calledBy(id);
    complete(called, "sign", Map.of());

    assertEndedAsInHistory(id, false);
    assertEndedAsInHistory(called, false);
    assertThat(events(called)).extracting(Event::process).containsOnly("signing");
    assertThat(data(events(called).get(0)).at("/bpmn/parent").asText()).isEqualTo(id);
    assertThat(emitted).noneMatch(event -> data(event).has("loopCounter"));
    assertThat(events(id)).noneMatch(event -> data(event).at("/bpmn/cancelled").asBoolean());
  }

  @Test
  void aBoundaryEventClosesItsTaskAsCancelled() {
    String id = engine.start("signing", "S-1", Map.of());
    engine.assign(task(id, "sign"), "clerk-1");
    engine.sendMessage(id, "withdrawal");

    assertEndedAsInHistory(id, false);
    assertThat(cancelled(id, "sign")).isTrue();
    assertThat(cancelled(id, "withdrawn")).isFalse();
  }

  @Test
  void onlyABoundaryEventThatFiresRunsToItsEnd() {
    String id = engine.start("signing", "S-1", Map.of());
    engine.sendMessage(id, "reminder");
    complete(id, "sign", Map.of());

    assertEndedAsInHistory(id, false);
    assertThat(events(id))
        .filteredOn(event -> isComplete(event) && !data(event).at("/bpmn/cancelled").asBoolean())
        .extracting(Event::type)
        .containsExactly("drafted", "reminded", "noted", "sign", "signed");
  }

  @Test
  void aDeletedInstanceEndsWithItsReason() {
    String id = engine.start("audit", "A-1", Map.of());
    engine.assign(engine.tasks(id).get(0), "auditor-1");
    engine.delete(id, "entered twice");

    assertEndedAsInHistory(id, true);
    assertThat(data(event(id, "ProcessEnded", null)).at("/bpmn/reason").asText())
        .isEqualTo("entered twice");
  }

  @Test
  void deletingACallerEndsTheInstanceThatItCalled() {
    String id = engine.start("audit", "A-1", Map.of());
    engine.tasks(id).forEach(task -> engine.complete(task, Map.of()));
    String called = engine.calledBy(id);
    engine.delete(id, "entered twice");

    assertEndedAsInHistory(id, true);
    assertEndedAsInHistory(called, true);
  }

  @Test
  void aTerminateEndEventCancelsTheOtherBranchAndEndsTheInstanceOnce() {
    String id = engine.start("race", "R-1", Map.of());
    engine.assign(task(id, "lose"), "clerk-1");
    complete(id, "win", Map.of());

    assertEndedAsInHistory(id, false);
    assertThat(cancelled(id, "lose")).isTrue();
    assertThat(cancelled(id, "stop")).isFalse();
  }

  @Test
  void anInstanceEndsWhenItsDeploymentIsDeleted() {
    String deployment =
        engine.deploy(BpmnEngine.diagram("claim").replace("id=\"claim\"", "id=\"trial\""));
    String id = engine.start("trial", "T-1", Map.of("amount", 500));
    engine.undeploy(deployment);

    assertThat(event(id, "ProcessEnded", null))
        .extracting(Event::process, Event::ends)
        .containsExactly("trial", true);
  }

  @Test
  void aDeploymentSendsItsDefinitionAtTheCommitAndInstancesNameIt() {
    String file = BpmnEngine.diagram("claim").replace("id=\"claim\"", "id=\"twice\"");
    inTransaction(
        () -> {
          engine.deploy(file);
          assertThat(emitted).isEmpty();
        });
    engine.deploy(file);
    String id = engine.start("twice", "T-1", Map.of("amount", 500));

    List<DefinitionEvent> sent =
        emitted.stream().filter(DefinitionEvent::is).map(DefinitionEvent::read).toList();
    assertThat(sent)
        .extracting(DefinitionEvent::bpmnProcess, DefinitionEvent::version)
        .containsExactly(tuple("twice", 1), tuple("twice", 2));
    assertThat(events(id))
        .extracting(event -> event.extensions().get("definition"))
        .containsOnly(sent.get(1).definition());
  }

  @Test
  void anotherNodeSendsWhatIsDeployedAtItsStartAndLaterOnesWithTheirFirstInstance() {
    List<Event> own = new ArrayList<>();
    try (BpmnEngine node = build(own::add, new ConnectorSettings("engine-2"))) {
      assertThat(own)
          .allMatch(DefinitionEvent::is)
          .extracting(Event::process)
          .contains("claim", "audit", "signing");
      engine.deploy(BpmnEngine.diagram("claim").replace("id=\"claim\"", "id=\"later\""));
      own.clear();
      node.start("later", "L-1", Map.of("amount", 500));
      node.start("later", "L-2", Map.of("amount", 500));
    }

    assertThat(own).filteredOn(DefinitionEvent::is).containsExactly(own.get(0));
    assertThat(own.get(0).data()).isEqualTo(emitted.get(0).data());
  }

  @Test
  void theLastRunOfASequentialTaskIsNotCancelled() {
    String id = engine.start("repeats", "R-1", Map.of("times", 1));
    complete(id, "each", Map.of());
    complete(id, "inTurn", Map.of());

    assertThat(cancelled(id, "inTurn")).isFalse();
  }

  /** For a longer search, {@code -Dprocession.randomRuns=200}. */
  @ParameterizedTest
  @ValueSource(strings = {"claim", "gateways", "events", "repeats", "endings", "undoing"})
  void instancesConformAfterEachEvent(String process) throws BpmnException, IOException {
    assertConforming(process, Integer.getInteger("procession.randomRuns", 3));
  }

  protected final void deploy(String diagram) {
    engine.deploy(BpmnEngine.diagram(diagram));
  }

  protected final void assertConforming(String process, int instances)
      throws BpmnException, IOException {
    new RandomRuns(engine).run(process, instances);
    emitted.stream().filter(DefinitionEvent::is).forEach(definitions::add);

    assertThat(emitted).anyMatch(Event::ends);
    assertThat(Deviants.among(emitted, definitions)).isEmpty();
  }

  private void assertEndedAsInHistory(String id, boolean cancelled) {
    List<Event> events = events(id);
    Event last = events.get(events.size() - 1);
    assertThat(events.get(0).type()).isEqualTo("ProcessStarted");
    assertThat(events).filteredOn(Event::ends).containsExactly(last);
    assertThat(data(last).at("/bpmn/cancelled").asBoolean()).isEqualTo(cancelled);
    assertThat(events).extracting(Event::id).doesNotHaveDuplicates();

    List<Run> history = engine.history(id);
    List<Tuple> starts =
        history.stream().map(run -> tuple(run.id(), run.activityId(), run.start())).toList();
    List<Tuple> ends =
        history.stream()
            .filter(run -> run.end() != null)
            .map(run -> tuple(run.id(), run.assignee(), run.end()))
            .toList();
    assertThat(events)
        .filteredOn(event -> "start".equals(event.lifecycle()))
        .extracting(Event::stepId, Event::type, Event::time)
        .containsExactlyInAnyOrderElementsOf(starts);
    assertThat(events)
        .filteredOn(ConnectorBehaviour::isComplete)
        .extracting(Event::stepId, Event::resource, Event::time)
        .containsExactlyInAnyOrderElementsOf(ends)
        .hasSameSizeAs(starts);
  }

  protected final String startLargeClaim() {
    return engine.start("claim", "C-1", Map.of("amount", 500));
  }

  protected final JsonNode dataOfSetting(String name, Object value) {
    String id = startLargeClaim();
    engine.setVariable(id, name, value);
    return data(event(id, "VariablesChanged", "update"));
  }

  private Task task(String id, String activityId) {
    return engine.tasks(id).stream()
        .filter(task -> task.activityId().equals(activityId))
        .findFirst()
        .orElseThrow();
  }

  private void complete(String id, String activityId, Map<String, Object> variables) {
    engine.complete(task(id, activityId), variables);
  }

  /** In the server's order. */
  private List<Event> events(String id) {
    return emitted.stream()
        .filter(event -> id.equals(event.subject()))
        .sorted(comparing(Event::time).thenComparing(Event::instanceSeq))
        .toList();
  }

  private Event event(String id, String type, String lifecycle) {
    List<Event> found = events(id).stream().filter(event -> event.type().equals(type)).toList();
    return assertThat(found).filteredOn("lifecycle", lifecycle).singleElement().actual();
  }

  private boolean cancelled(String id, String activityId) {
    return data(event(id, activityId, "complete")).at("/bpmn/cancelled").asBoolean();
  }

  private static boolean isComplete(Event event) {
    return "complete".equals(event.lifecycle());
  }

  private static JsonNode data(Event event) {
    try {
      return new ObjectMapper().readTree(event.data());
    } catch (JsonProcessingException e) {
      throw new AssertionError(e);
    }
  }
}
