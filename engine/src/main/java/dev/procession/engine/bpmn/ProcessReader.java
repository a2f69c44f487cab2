package dev.procession.engine.bpmn;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Enums;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the processes of a file. For one use. */
final class ProcessReader {
  private static final String DEFINITION = "EventDefinition";

  private final Tag root;
  private final Map<String, Tag> declared = new HashMap<>();
  private final Multiset<String> given = HashMultiset.create();
  private final List<String> unconnected = new ArrayList<>();

  ProcessReader(Tag root) {
    this.root = root;
    root.children().forEach(each -> declared.put(each.attribute("id"), each));
    declared.remove("");
  }

  List<BpmnProcess> read() {
    Map<String, String> pools = new HashMap<>();
    for (Tag collaboration : root.children("collaboration")) {
      for (Tag pool : collaboration.children("participant")) {
        pools.put(pool.reference("processRef"), pool.attribute("name"));
      }
    }
    List<BpmnProcess> processes = new ArrayList<>();
    for (Tag process : root.children("process")) {
      String id = process.attribute("id");
      given.clear();
      unconnected.clear();
      FlowGraph graph = graph(process);
      String name =
          Stream.of(pools.getOrDefault(id, ""), process.attribute("name"))
              .filter(each -> !each.isEmpty())
              .findFirst()
              .orElse(id);
      processes.add(
          new BpmnProcess(
              id,
              CharMatcher.whitespace().collapseFrom(name, ' '),
              process.flag("isExecutable", false),
              graph,
              List.copyOf(unconnected)));
    }
    return processes;
  }

  /** Leaves out a flow with a loose end, which tools save while a diagram is unfinished. */
  private FlowGraph graph(Tag container) {
    List<FlowNode> nodes = new ArrayList<>();
    Set<String> ids = new HashSet<>();
    Set<String> defaults = new HashSet<>();
    for (Tag tag : container.children()) {
      NodeKind kind = NodeKind.ofTag(tag.name());
      if (kind != null) {
        String id = tag.attribute("id").isEmpty() ? unique(tag.name()) : tag.attribute("id");
        nodes.add(node(id, tag, kind));
        ids.add(id);
        defaults.add(tag.reference("default"));
      }
    }
    List<SequenceFlow> flows = new ArrayList<>();
    for (Tag tag : container.children("sequenceFlow")) {
      String source = tag.reference("sourceRef");
      String target = tag.reference("targetRef");
      String id = tag.attribute("id").isEmpty() ? source + "-" + target : tag.attribute("id");
      if (ids.contains(source) && ids.contains(target)) {
        flows.add(
            new SequenceFlow(
                unique(id),
                tag.attribute("name"),
                source,
                target,
                tag.has("conditionExpression"),
                defaults.contains(id)));
      } else {
        unconnected.add(id);
      }
    }
    nodes.stream()
        .filter(node -> node.kind() == NodeKind.BOUNDARY_EVENT && !ids.contains(node.attachedTo()))
        .forEach(node -> unconnected.add(node.id()));
    return new FlowGraph(List.copyOf(nodes), List.copyOf(flows));
  }

  /** The ID itself the first time that a process asks for it, and then with a number. */
  private String unique(String id) {
    int earlier = given.add(id, 1);
    return earlier == 0 ? id : id + "#" + (earlier + 1);
  }

  private FlowNode node(String id, Tag tag, NodeKind kind) {
    List<EventDefinition> definitions =
        tag.children().stream()
            .map(
                each ->
                    each.name().equals("eventDefinitionRef")
                        ? declared.getOrDefault(each.text().replaceFirst(".*:", ""), each)
                        : each)
            .flatMap(each -> definition(each, tag).stream())
            .toList();
    boolean errs = definitions.stream().anyMatch(each -> each.type() == EventDefinition.Type.ERROR);
    return new FlowNode(
        id,
        tag.attribute("name"),
        kind,
        definitions,
        errs || tag.flag(kind == NodeKind.START_EVENT ? "isInterrupting" : "cancelActivity", true),
        tag.reference("attachedToRef"),
        tag.reference("calledElement"),
        repetition(tag),
        tag.flag("triggeredByEvent", false),
        tag.flag("isForCompensation", false),
        tag.flag("parallelMultiple", tag.attribute("eventGatewayType").equals("Parallel")),
        tag.flag("instantiate", false),
        calledTask(tag),
        kind.family() == NodeKind.Family.SUB_PROCESS ? graph(tag) : FlowGraph.EMPTY);
  }

  private @Nullable NodeKind calledTask(Tag call) {
    String called = declared.getOrDefault(call.reference("calledElement"), Tag.ABSENT).name();
    return called.startsWith("global") ? NodeKind.ofTag(called.substring("global".length())) : null;
  }

  private Optional<EventDefinition> definition(Tag tag, Tag event) {
    if (!tag.name().endsWith(DEFINITION)) {
      return Optional.empty();
    }
    String word = tag.name().substring(0, tag.name().length() - DEFINITION.length());
    return Enums.getIfPresent(EventDefinition.Type.class, Ascii.toUpperCase(word))
        .toJavaUtil()
        .map(
            type ->
                new EventDefinition(
                    type,
                    type == EventDefinition.Type.LINK ? linkName(tag, event) : code(tag, word),
                    !tag.has("timeDuration") && !tag.has("timeDate")));
  }

  private static String linkName(Tag link, Tag event) {
    return (link.attribute("name").isEmpty() ? event : link).attribute("name");
  }

  /** Engines match errors and escalations by their codes, which two declarations may share. */
  private String code(Tag definition, String word) {
    String id = definition.reference(word + "Ref");
    String code = declared.getOrDefault(id, definition).attribute(word + "Code");
    return code.isEmpty() ? id : code;
  }

  private static Repetition repetition(Tag activity) {
    if (activity.has("standardLoopCharacteristics")) {
      Tag loop = activity.child("standardLoopCharacteristics");
      return new Repetition(Repetition.Type.LOOP, loop.flag("testBefore", false), false);
    }
    if (!activity.has("multiInstanceLoopCharacteristics")) {
      return Repetition.ONCE;
    }
    Tag many = activity.child("multiInstanceLoopCharacteristics");
    String number = many.child("loopCardinality").text();
    boolean overCollection =
        many.has("loopDataInputRef")
            || many.child("extensionElements").has("loopCharacteristics")
            || !many.attribute("vendor:collection").isEmpty();
    return new Repetition(
        many.flag("isSequential", false) ? Repetition.Type.SEQUENTIAL : Repetition.Type.PARALLEL,
        number.isEmpty() ? overCollection : !number.matches("[1-9][0-9]*"),
        many.has("completionCondition"));
  }
}
