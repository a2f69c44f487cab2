package dev.procession.engine.chain.format;

import static dev.procession.engine.chain.format.EngineEvent.required;
import static dev.procession.engine.event.RejectionReasons.expected;

import com.google.common.base.Ascii;
import dev.procession.api.Event;
import dev.procession.api.chain.Codec;
import dev.procession.api.chain.Message;
import dev.procession.api.chain.Output;
import dev.procession.api.chain.Settings;
import dev.procession.api.chain.Setup;
import dev.procession.engine.chain.codec.XmlElement;
import dev.procession.engine.chain.codec.XmlSplitter;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Makes events of Common Base Events. The format has no place for a process or an instance, so this
 * looks where WebSphere's Business Process Choreographer puts them, unless settings say otherwise.
 */
public final class CbeCodec extends Codec {
  /** How the ID of a BPEL process instance begins. */
  private static final String PROCESS_INSTANCE = "_PI:";

  private static final Pattern ABOUT_PROCESS =
      Pattern.compile("(?i)(^|[.:])process(instance)?([.:]|event$|$)");

  private final String source;
  private final String process;
  private final List<String> endsOn;
  private final String[] instanceFrom;
  private final String[] processFrom;
  private final String[] activityFrom;
  private final String[] resourceFrom;

  public CbeCodec(Setup setup) {
    super(setup);
    Settings settings =
        setup
            .settings()
            .withKeys(
                "source",
                "process",
                "instanceFrom",
                "processFrom",
                "activityFrom",
                "resourceFrom",
                "endsOn");
    source = settings.text("source", "cbe");
    process = settings.text("process", "");
    endsOn = settings.texts("endsOn");
    instanceFrom = names(settings, "instanceFrom");
    processFrom =
        names(
            settings,
            "processFrom",
            "processTemplateName",
            "processName",
            "sourceComponentId.application",
            "sourceComponentId.component");
    activityFrom = names(settings, "activityFrom", "activityTemplateName", "activityName");
    resourceFrom = names(settings, "resourceFrom", "principal", "username");
  }

  private static String[] names(Settings settings, String key, String... otherwise) {
    return settings.has(key) ? settings.texts(key).toArray(String[]::new) : otherwise;
  }

  @Override
  protected void towardsHost(Message message, Output out) {
    String group = message.text(Message.GROUP);
    XmlSplitter.split(message, "CommonBaseEvent", out, element -> eventOf(element, group));
  }

  private @Nullable Event eventOf(XmlElement element, @Nullable String group) {
    CommonBaseEvent event = new CommonBaseEvent(element);
    String name = event.first("extensionName", "eventPointData.type", "situation.categoryName");
    String activity = event.first(activityFrom);
    Transition transition = transitionOf(event, name, !activity.isEmpty());
    if (transition == null) {
      return null;
    }
    String instance = instanceOf(event, transition, group);
    String type = event.first("activityTemplateId");
    if (type.isEmpty()) {
      type = activity.isEmpty() || transition == Transition.OCCURRED ? name : activity;
    }
    String sphere = event.first("activityInstanceID", "ECSCurrentID");
    return new EngineEvent(
            source,
            EngineEvent.idOf(element, "globalInstanceId"),
            transition,
            transition.type == null ? required("an extensionName or a situation", type) : "")
        .in(
            process.isEmpty()
                ? required(
                    "the process in " + String.join(" or ", processFrom), event.first(processFrom))
                : process,
            instance)
        .at(
            EngineEvent.timeOf("creationTime", element.attribute("creationTime")),
            element.attribute("sequenceNumber"))
        .step(activity, sphere.equals(instance) ? "" : sphere, event.first(resourceFrom))
        .ending(endsOn.contains(name))
        .build(event.data());
  }

  /** An event of an activity has its own correlation sphere, inside that of the instance. */
  private String instanceOf(CommonBaseEvent event, Transition transition, @Nullable String group) {
    if (instanceFrom.length > 0) {
      return required(
          "the instance ID in " + String.join(" or ", instanceFrom), event.first(instanceFrom));
    }
    String current = event.first("ECSCurrentID");
    boolean inParent =
        !current.startsWith(PROCESS_INSTANCE)
            && (event.first("ECSParentID").startsWith(PROCESS_INSTANCE)
                || (transition.type == null && !event.first("BPCEventCode").isEmpty()));
    String instance =
        event.first(
            "processInstanceID",
            inParent ? "ECSParentID" : "ECSCurrentID",
            "ECSCurrentID",
            "instanceId",
            "correlationId");
    if (!instance.isEmpty()) {
      return instance;
    } else if (group != null) {
      return group;
    }
    throw expected(
        "the instance ID in processInstanceID, ECSCurrentID, instanceId or correlationId",
        "none; name its element in the setting 'instanceFrom'");
  }

  private @Nullable Transition transitionOf(CommonBaseEvent event, String name, boolean activity) {
    String code = event.first("BPCEventCode");
    if (!code.isEmpty()) {
      return ofCode(code);
    } else if (instanceFrom.length == 0
        && (name.startsWith("WBI.") || name.startsWith("BPC.HTM."))) {
      // Service calls and the task manager report beside the process, in spheres of their own.
      return null;
    }
    Transition step = ofNature(event.first("EventNature", "situation.categoryName"));
    if (activity) {
      return step;
    } else if (ABOUT_PROCESS.matcher(name).find()) {
      return switch (step) {
        case STARTED -> Transition.PROCESS_STARTED;
        case COMPLETED -> Transition.PROCESS_COMPLETED;
        case CANCELLED -> Transition.PROCESS_CANCELLED;
        default -> step;
      };
    }
    return switch (Ascii.toLowerCase(name).replace("_", "")) {
      case "processstarted" -> Transition.PROCESS_STARTED;
      case "processended", "processcompleted" -> Transition.PROCESS_COMPLETED;
      case "processterminated", "processfailed" -> Transition.PROCESS_CANCELLED;
      default -> Transition.OCCURRED;
    };
  }

  private static @Nullable Transition ofCode(String code) {
    return switch (code) {
      case "21000" -> Transition.PROCESS_STARTED;
      case "21004" -> Transition.PROCESS_COMPLETED;
      case "21005", "42001" -> Transition.PROCESS_CANCELLED; // terminated, failed
      case "21006", "21007" -> Transition.STARTED; // a human task, any other activity
      case "21022" -> Transition.ASSIGNED;
      case "21011" -> Transition.COMPLETED;
      case "21027", "21080", "21081" -> Transition.CANCELLED; // terminated, failed, expired
      case "21090" -> Transition.VARIABLES_CHANGED;
      default -> null;
    };
  }

  private static Transition ofNature(String nature) {
    return switch (Ascii.toUpperCase(nature)) {
      case "ENTRY", "STARTSITUATION" -> Transition.STARTED;
      case "EXIT", "STOPSITUATION" -> Transition.COMPLETED;
      case "TERMINATED", "FAILED", "EXPIRED" -> Transition.CANCELLED;
      default -> Transition.OCCURRED;
    };
  }
}
