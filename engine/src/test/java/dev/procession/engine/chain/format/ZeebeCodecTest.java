package dev.procession.engine.chain.format;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.procession.api.Event;
import dev.procession.engine.chain.codec.CodecFixture;
import dev.procession.engine.chain.codec.JsonCodec;
import dev.procession.engine.event.DefinitionEvent;
import java.io.IOException;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class ZeebeCodecTest {
  private final CodecFixture codecs =
      new CodecFixture(
          new ZeebeCodec(CodecFixture.setup("{}")), new JsonCodec(CodecFixture.setup("{}")));

  private void receive(String valueType, String intent, String value) {
    codecs.receive(
        """
        {"partitionId": 1, "position": 5, "key": 8, "timestamp": 1772442900000,
         "recordType": "EVENT", "valueType": "%s", "intent": "%s", "value": {%s}}"""
            .formatted(valueType, intent, value.replace('\'', '"')));
  }

  @Test
  void anInstanceBecomesItsStepsAndNothingElse() throws IOException {
    codecs.receive(Samples.read("zeebe.jsonl"));

    assertThat(Samples.outline(codecs))
        .containsExactly(
            "VariablesChanged update",
            "ProcessStarted",
            "received start #9007199254740995",
            "received complete #9007199254740995",
            "review start #9007199254740997",
            "review complete #9007199254740997 by clerk-1",
            "ProcessEnded ends");
    assertThat(codecs.events())
        .extracting(Event::source, Event::process, Event::subject)
        .containsOnly(tuple("zeebe", "claim", "9007199254740993"));
    assertThat(codecs.events()).extracting(it -> requireNonNull(it.instanceSeq())).isSorted();
    assertThat(codecs.events().get(0))
        .extracting(Event::id, Event::time, Event::data)
        .containsExactly("4-102", Instant.parse("2026-03-02T09:15:00Z"), "{\"amount\":19.90}");
    assertThat(codecs.reasons()).isEmpty();
  }

  @Test
  void aProcessRecordBecomesADefinitionThatInstancesName() throws IOException {
    String ids = "'bpmnProcessId':'p','processDefinitionKey':2251799813685249,'version':3,";
    receive("PROCESS", "CREATED", ids + "'resource':'PGEvPg=='");
    receive("PROCESS", "DELETED", ids + "'resource':'PGEvPg=='");
    receive(
        "PROCESS_INSTANCE",
        "ELEMENT_ACTIVATED",
        ids + "'processInstanceKey':7,'bpmnElementType':'PROCESS'");

    assertThat(codecs.events())
        .extracting(DefinitionEvent::is, event -> event.extensions().get("definition"))
        .containsExactly(tuple(true, "2251799813685249"), tuple(false, "2251799813685249"));
    DefinitionEvent definition = DefinitionEvent.read(codecs.events().get(0));
    assertThat(definition.version()).isEqualTo(3);
    assertThat(definition.file(100).read()).asString().isEqualTo("<a/>");
  }

  @Test
  void whatIsTerminatedEndsAsCancelled() {
    String value =
        "'bpmnProcessId':'p','workflowInstanceKey':'7','elementId':'a','bpmnElementType':";

    receive("WORKFLOW_INSTANCE", "ELEMENT_TERMINATED", value + "'SERVICE_TASK'");
    receive("WORKFLOW_INSTANCE", "ELEMENT_TERMINATED", value + "'MULTI_INSTANCE_BODY'");
    receive("WORKFLOW_INSTANCE", "ELEMENT_TERMINATED", value + "'PROCESS'");

    assertThat(Samples.outline(codecs)).containsExactly("a complete #8", "ProcessEnded ends");
    assertThat(codecs.events())
        .extracting(Event::data)
        .containsExactly(
            "{\"bpmn\":{\"kind\":\"serviceTask\",\"cancelled\":true}}",
            "{\"bpmn\":{\"cancelled\":true}}");
  }

  @Test
  void aLocalVariableIsDroppedAndAHugeOneIsNamed() {
    String value =
        "'bpmnProcessId':'p','processInstanceKey':7,'name':'v','scopeKey':%d,'value':'%s'";

    receive("VARIABLE", "UPDATED", value.formatted(9, "1"));
    receive("VARIABLE", "UPDATED", value.formatted(7, "1".repeat(70_000)));
    receive("VARIABLE", "UPDATED", value.formatted(7, "[1, 2"));

    assertThat(codecs.events())
        .extracting(Event::data)
        .containsExactly("{\"bpmn\":{\"omitted\":[\"v\"]}}", "{\"v\":\"[1, 2\"}");
  }

  @Test
  void otherJsonAndRoundedKeysAreRejected() {
    codecs.receive("{\"order\": 1}");
    receive(
        "PROCESS_INSTANCE",
        "ELEMENT_COMPLETED",
        "'bpmnProcessId':'p','elementId':'a','processInstanceKey':9.0072E15");

    assertThat(codecs.reasons())
        .containsExactly(
            "Expected a Zeebe record, with 'valueType', but found none",
            "Expected 'value.processInstanceKey' to be a whole number, but found '9.0072E+15'");
  }
}
