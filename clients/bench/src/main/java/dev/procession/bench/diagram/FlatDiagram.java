package dev.procession.bench.diagram;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.procession.bench.rig.Rig;
import dev.procession.cli.client.Models;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Writes a BPMN file with no coordinates. A node whose ID begins with a capital is a task. */
final class FlatDiagram {
  private static final Map<Character, String> KINDS =
      Map.of('s', "startEvent", 'e', "endEvent", 'x', "exclusiveGateway", 'p', "parallelGateway");

  private final Set<String> nodes = new LinkedHashSet<>();
  private final StringBuilder flows = new StringBuilder();

  FlatDiagram chain(String... ids) {
    nodes.addAll(List.of(ids));
    for (int index = 1; index < ids.length; index++) {
      flows.append(
          "<sequenceFlow id='%1$s-%2$s' sourceRef='%1$s' targetRef='%2$s'/>"
              .formatted(ids[index - 1], ids[index]));
    }
    return this;
  }

  byte[] toBytes() {
    String declared =
        nodes.stream()
            .map(id -> "<%s id='%s'/>".formatted(KINDS.getOrDefault(id.charAt(0), "task"), id))
            .collect(joining());
    return "<definitions><process id='main'>%s%s</process></definitions>"
        .formatted(declared, flows)
        .getBytes(UTF_8);
  }

  void deployTo(Rig rig, String process) {
    new Models(rig.api(), process, note -> {}).deployDiagram(process + ".bpmn", toBytes(), "");
  }
}
