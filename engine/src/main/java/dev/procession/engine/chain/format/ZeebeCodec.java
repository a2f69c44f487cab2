package dev.procession.engine.chain.format;

import static com.google.common.base.CaseFormat.LOWER_CAMEL;
import static com.google.common.base.CaseFormat.UPPER_UNDERSCORE;
import static com.google.common.base.Strings.nullToEmpty;

import com.google.common.base.Ascii;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.procession.api.Event;
import dev.procession.api.chain.Codec;
import dev.procession.api.chain.Message;
import dev.procession.api.chain.Output;
import dev.procession.api.chain.Setup;
import dev.procession.engine.chain.codec.JsonValues;
import dev.procession.engine.event.DefinitionEvent;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes events of the records that a Zeebe exporter writes, each given as a map. */
public final class ZeebeCodec extends Codec {
  /** As in the connectors, a longer variable is only named. */
  private static final int MAX_VARIABLE_LENGTH = 65_536;

  private static final int MAX_ASSIGNEES = 10_000;

  private final String source;

  /**
   * By the element instance's key. Only a task's own records name its assignee, and the last of
   * them comes just before the element's end.
   */
  private final Cache<String, String> assignees =
      CacheBuilder.newBuilder().maximumSize(MAX_ASSIGNEES).build();

  public ZeebeCodec(Setup setup) {
    super(setup);
    source = setup.settings().withKeys("source").text("source", "zeebe");
  }

  @Override
  protected void towardsHost(Message message, Output out) {
    Event event = eventOf(new ZeebeRecord(message.payloadAs(Map.class)));
    if (event != null) {
      out.accept(message.withPayload(event));
    }
  }

  private @Nullable Event eventOf(ZeebeRecord record) {
    String valueType = record.word("valueType");
    if (!record.isEvent()) {
      return null;
    }
    if (valueType.equals("USER_TASK") || valueType.equals("JOB")) {
      rememberAssignee(record, valueType.equals("JOB"));
    }
    return switch (valueType) {
      case "PROCESS_INSTANCE", "WORKFLOW_INSTANCE" -> ofElement(record);
      case "VARIABLE" -> ofVariable(record);
      case "PROCESS" -> ofDefinition(record);
      default -> null;
    };
  }

  /** Zeebe writes a definition's record in each partition, and the server ignores the repeats. */
  private @Nullable Event ofDefinition(ZeebeRecord record) {
    if (!record.word("intent").equals("CREATED") || record.value("resource").isEmpty()) {
      return null;
    }
    String process = record.requiredValue("bpmnProcessId");
    Map<String, Object> data =
        Map.of(
            "version",
            Long.valueOf(record.numberValue("version")),
            "bpmnProcess",
            process,
            "base64",
            record.value("resource"));
    return Event.of(source, idOf(record), DefinitionEvent.TYPE)
        .process(process)
        .extension(DefinitionEvent.ATTRIBUTE, record.numberValue("processDefinitionKey"))
        .data(JsonValues.write(data))
        .build();
  }

  private void rememberAssignee(ZeebeRecord record, boolean job) {
    String assignee = job ? record.header("io.camunda.zeebe:assignee") : record.value("assignee");
    String step = record.value("elementInstanceKey");
    if (!assignee.isEmpty()) {
      assignees.put(step, assignee);
    } else if (!job && record.word("intent").equals("ASSIGNED")) {
      assignees.invalidate(step);
    }
  }

  private @Nullable Event ofElement(ZeebeRecord record) {
    String kind = Ascii.toUpperCase(record.value("bpmnElementType"));
    boolean process = kind.equals("PROCESS");
    Transition transition =
        switch (record.word("intent")) {
          case "ELEMENT_ACTIVATED" -> process ? Transition.PROCESS_STARTED : Transition.STARTED;
          case "ELEMENT_COMPLETED" -> process ? Transition.PROCESS_COMPLETED : Transition.COMPLETED;
          case "ELEMENT_TERMINATED" ->
              process ? Transition.PROCESS_CANCELLED : Transition.CANCELLED;
          default -> null;
        };
    // The body of a multi-instance activity has the ID of its runs, and would count as one more.
    if (transition == null || kind.equals("SEQUENCE_FLOW") || kind.equals("MULTI_INSTANCE_BODY")) {
      return null;
    }
    String element = process ? "" : record.requiredValue("elementId");
    String step = record.text("key");
    String parent = record.value("parentProcessInstanceKey");
    String businessKey = record.value("businessId");
    return begin(record, transition, element)
        .step(element, step, nullToEmpty(assignees.getIfPresent(step)))
        .note("kind", process ? "" : UPPER_UNDERSCORE.to(LOWER_CAMEL, kind))
        .note("parent", process && !parent.equals("-1") ? parent : "")
        .build(businessKey.isEmpty() ? Map.of() : Map.of("businessKey", businessKey));
  }

  /** Old versions name no process in a variable's record, so it belongs nowhere. */
  private @Nullable Event ofVariable(ZeebeRecord record) {
    String scope = record.value("scopeKey");
    if (!List.of("CREATED", "UPDATED").contains(record.word("intent"))
        || record.value("bpmnProcessId").isEmpty()
        || !(scope.isEmpty() || scope.equals(record.instance()))) {
      return null;
    }
    EngineEvent event = begin(record, Transition.VARIABLES_CHANGED, "");
    String name = record.requiredValue("name");
    Object written = record.values().get("value");
    String json = written instanceof String text ? text : JsonValues.write(written);
    Map<String, @Nullable Object> data = new HashMap<>();
    if (json.length() > MAX_VARIABLE_LENGTH) {
      event.note("omitted", List.of(name));
    } else {
      data.put(name, valueOf(json));
    }
    return event.build(data);
  }

  /** Some exporters cut a long value short, or unwrap a text. */
  private static @Nullable Object valueOf(String json) {
    try {
      return JsonValues.read(json);
    } catch (IllegalArgumentException notJson) {
      return json;
    }
  }

  /** An instance lives in one partition, whose positions rise, so they order its events. */
  private EngineEvent begin(ZeebeRecord record, Transition transition, String element) {
    return new EngineEvent(source, idOf(record), transition, element)
        .in(record.requiredValue("bpmnProcessId"), record.instance())
        .on(record.value("processDefinitionKey"))
        .at(record.time(), record.number("position"));
  }

  private static String idOf(ZeebeRecord record) {
    String position = record.number("position");
    return record.number("partitionId") + "-" + position;
  }
}
