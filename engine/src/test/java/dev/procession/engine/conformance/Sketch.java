package dev.procession.engine.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import dev.procession.engine.bpmn.BpmnException;
import dev.procession.engine.bpmn.BpmnFile;
import java.util.List;
import java.util.Map;

/**
 * Writes BPMN from chains such as {@code s>A>x1>B>e}. A node that is not given in XML has its kind
 * from its first letter, and a capital one makes a task. A suffix such as _2 is not in its name.
 */
public final class Sketch {
  private static final Map<Character, String> KINDS =
      Map.of(
          's', "startEvent",
          'e', "endEvent",
          'x', "exclusiveGateway",
          'p', "parallelGateway",
          'o', "inclusiveGateway",
          'v', "eventBasedGateway",
          'k', "complexGateway",
          'c', "intermediateCatchEvent");

  private Sketch() {}

  /** A flow has the ID {@code from-to}. With {@code ?} before its target it has a condition. */
  public static String graph(String chains, String... given) {
    StringBuilder xml = new StringBuilder(String.join("", given));
    for (String chain : Splitter.on(' ').omitEmptyStrings().split(chains)) {
      String last = null;
      for (String part : Splitter.on('>').split(chain)) {
        String id = part.replace("?", "");
        if (xml.indexOf(" id='" + id + "'") < 0) {
          String kind = KINDS.get(id.charAt(0));
          xml.append(
              kind == null
                  ? "<task id='%s' name='%s'/>".formatted(id, id.replaceFirst("_\\d+$", ""))
                  : "<%s id='%s'/>".formatted(kind, id));
        }
        if (last != null) {
          xml.append(
              "<sequenceFlow id='%1$s-%2$s' sourceRef='%1$s' targetRef='%2$s'>%3$s</sequenceFlow>"
                  .formatted(last, id, part.equals(id) ? "" : "<conditionExpression/>"));
        }
        last = id;
      }
    }
    return xml.toString();
  }

  /** An element whose head is its tag, its ID and any attributes. */
  public static String node(String head, String content) {
    List<String> words = Splitter.on(' ').limit(3).splitToList(head);
    return "<%1$s id='%2$s' %3$s>%4$s</%1$s>"
        .formatted(words.get(0), words.get(1), words.size() > 2 ? words.get(2) : "", content);
  }

  /** A file whose first process has this graph. */
  public static String file(String graph, String... others) {
    return "<definitions xmlns='http://www.omg.org/spec/BPMN/20100524/MODEL'>%s%s</definitions>"
        .formatted(node("process main", graph), String.join("", others));
  }

  public static Diagram diagram(String file, String definition) {
    try {
      BpmnFile read = BpmnFile.read("sketch.bpmn", file.getBytes(UTF_8));
      return new Diagram(read, read.processes().get(0), definition, definition);
    } catch (BpmnException e) {
      throw new AssertionError(e);
    }
  }
}
