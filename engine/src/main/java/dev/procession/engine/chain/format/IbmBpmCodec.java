package dev.procession.engine.chain.format;

import static dev.procession.engine.chain.codec.XmlElement.local;
import static dev.procession.engine.chain.format.EngineEvent.required;
import static dev.procession.engine.event.RejectionReasons.expected;

import com.google.common.base.Ascii;
import dev.procession.api.Event;
import dev.procession.api.chain.Codec;
import dev.procession.api.chain.Message;
import dev.procession.api.chain.Output;
import dev.procession.api.chain.Setup;
import dev.procession.engine.chain.codec.XmlElement;
import dev.procession.engine.chain.codec.XmlSplitter;
import dev.procession.engine.chain.codec.XmlValues;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Makes events of the monitoring events of IBM BPM and Business Automation Workflow. Each lists
 * models from the inside out: the activity, any sub-processes, the process and its application.
 */
public final class IbmBpmCodec extends Codec {
  private final String source;

  public IbmBpmCodec(Setup setup) {
    super(setup);
    source = setup.settings().withKeys("source").text("source", "ibm-bpm");
  }

  @Override
  protected void towardsHost(Message message, Output out) {
    XmlSplitter.split(message, "monitorEvent", out, this::eventOf);
  }

  private @Nullable Event eventOf(XmlElement event) {
    XmlElement point = event.child("eventPointData");
    String kind = Ascii.toUpperCase(local(required("<mon:kind>", point.child("kind").text())));
    Transition transition = transitionOf(kind);
    List<XmlElement> models = point.children("model");
    XmlElement process = transition == null ? null : processAmong(models);
    if (transition == null || process == null) {
      return null;
    }
    boolean ofProcess = transition.type != null;
    XmlElement element =
        models.stream()
            .filter(
                each ->
                    ofProcess
                        || !(typeOf(each).equals("process")
                            || each.attribute("type").startsWith("wle:")))
            .findFirst()
            .orElse(process);
    if (ofProcess && typeOf(element).equals("subProcess")) {
      // The end of a sub-process must not end the instance around it.
      return null;
    } else if (!ofProcess && element.equals(process)) {
      throw expected("the <mon:model> of an activity beside that of the process", "none");
    }
    XmlElement run = element.child("instance");
    String id = element.attribute("id");
    return new EngineEvent(
            source, EngineEvent.idOf(event, "id"), transition, id.isEmpty() ? nameOf(element) : id)
        .in(
            nameOf(process),
            required("the process's <mon:instance>", process.child("instance").attribute("id")))
        .at(timeOf(point), point.child("sequenceId").text())
        .step(nameOf(element), run.attribute("id"), performerOf(run))
        .note("kind", ofProcess ? "" : typeOf(element))
        .note("reason", transition.cancels() ? kind : "")
        .note("fault", run.child("fault").attribute("name"))
        .build(dataOf(event.child("applicationData")));
  }

  private static @Nullable Transition transitionOf(String kind) {
    return switch (kind) {
      case "PROCESS_STARTED" -> Transition.PROCESS_STARTED;
      case "PROCESS_COMPLETED" -> Transition.PROCESS_COMPLETED;
      case "PROCESS_TERMINATED", "PROCESS_FAILED" -> Transition.PROCESS_CANCELLED;
      case "ACTIVITY_READY" -> Transition.SCHEDULED;
      case "ACTIVITY_RESOURCE_ASSIGNED" -> Transition.ASSIGNED;
      case "ACTIVITY_ACTIVE", "GATEWAY_ACTIVATED", "EVENT_EXPECTED" -> Transition.STARTED;
      case "ACTIVITY_COMPLETED", "GATEWAY_COMPLETED", "EVENT_CAUGHT", "EVENT_THROWN" ->
          Transition.COMPLETED;
      case "ACTIVITY_TERMINATED", "ACTIVITY_FAILED" -> Transition.CANCELLED;
      default -> null;
    };
  }

  /** Null for an event from inside a service flow, which runs in no process. */
  private static @Nullable XmlElement processAmong(List<XmlElement> models) {
    boolean inService = false;
    for (XmlElement model : models) {
      if (typeOf(model).equals("process")) {
        return model;
      }
      inService |=
          model.attribute("type").startsWith("wle:") && !model.children("instance").isEmpty();
    }
    if (!inService) {
      throw expected("a <mon:model> of the type bpmn:process", "none");
    }
    return null;
  }

  private static String typeOf(XmlElement model) {
    return local(model.attribute("type"));
  }

  private static String nameOf(XmlElement model) {
    String name = model.child("name").text();
    return required("a model's name or ID", name.isEmpty() ? model.attribute("id") : name);
  }

  private static Instant timeOf(XmlElement point) {
    XmlElement time =
        point.children("time").stream()
            .filter(each -> each.attribute("of").equals("occurrence"))
            .findFirst()
            .orElse(point.child("time"));
    return EngineEvent.timeOf("<mon:time>", time.text());
  }

  private static String performerOf(XmlElement run) {
    for (XmlElement role : run.children("role")) {
      if (Ascii.equalsIgnoreCase(local(role.attribute("id")), "PERFORMER")) {
        XmlElement resource = role.child("resource");
        String id = resource.attribute("id");
        return id.isEmpty() ? resource.child("name").text() : id;
      }
    }
    return "";
  }

  private static Map<String, Object> dataOf(XmlElement application) {
    Map<String, Object> data = new LinkedHashMap<>();
    Map<String, Object> kpis = new LinkedHashMap<>();
    for (XmlElement child : application.children()) {
      if (child.name().equals("tracking-point")) {
        addFields(child.children("tracked-field"), data);
        addFields(child.children("kpi-data"), kpis);
      } else {
        data.put(child.name(), XmlValues.valueOf(child));
      }
    }
    if (!kpis.isEmpty()) {
      data.putIfAbsent("kpi", kpis);
    }
    return data;
  }

  private static void addFields(List<XmlElement> fields, Map<String, Object> into) {
    for (XmlElement field : fields) {
      if (!field.text().isEmpty()) {
        into.put(field.attribute("name"), SchemaTypes.read(field.attribute("type"), field.text()));
      }
    }
  }
}
