package dev.procession.engine.conformance;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.CaseFormat;
import dev.procession.engine.bpmn.NodeKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Diagrams that no engine would take, but that a drawing tool saves. */
class OddDiagramsTest {
  private static final List<String> DEFINITIONS =
      List.of(
          "",
          "",
          "timer",
          "error",
          "escalation",
          "cancel",
          "terminate",
          "link",
          "compensate",
          "message");
  private static final List<String> INSIDE =
      List.of("", "", "", "<standardLoopCharacteristics/>", "<multiInstanceLoopCharacteristics/>");

  private final List<String> ids = new ArrayList<>();

  @Test
  void anyGraphIsCheckedAndBothSearchesAgree() {
    int decided = 0;
    for (int seed = 0; seed < Integer.getInteger("procession.seeds", 150); seed++) {
      Random random = new Random(seed);
      ids.clear();
      Checked checked = Checked.against(graph(random, 2));
      String steps =
          random.ints(random.nextInt(4), 0, ids.size()).mapToObj(ids::get).collect(joining(" "));

      DiagramPath path = checked.path(steps, random.nextBoolean());

      if (path.conforms() != null && path.count() != null) {
        assertThat(path.conforms()).as("seed %d", seed).isEqualTo(path.count() == 0);
        decided++;
      }
    }
    assertThat(decided).isGreaterThan(75);
  }

  private String graph(Random random, int depth) {
    List<String> own =
        IntStream.range(0, 1 + random.nextInt(6))
            .mapToObj(each -> "n" + (ids.size() + each))
            .toList();
    ids.addAll(own);
    StringBuilder xml = new StringBuilder();
    for (String id : own) {
      NodeKind kind = pick(random, List.of(NodeKind.values()));
      String head =
          ("%s %s attachedToRef='%s' cancelActivity='%b' isInterrupting='%4$b'"
                  + " triggeredByEvent='%b' calledElement='main'")
              .formatted(
                  CaseFormat.UPPER_UNDERSCORE.to(CaseFormat.LOWER_CAMEL, kind.name()),
                  id,
                  pick(random, ids),
                  random.nextBoolean(),
                  random.nextInt(8) == 0);
      String definition = "<" + pick(random, DEFINITIONS) + "EventDefinition/>";
      boolean nests = kind.family() == NodeKind.Family.SUB_PROCESS && depth > 0;
      xml.append(
          Sketch.node(
              head, definition + pick(random, INSIDE) + (nests ? graph(random, depth - 1) : "")));
    }
    for (int flow = random.nextInt(own.size() + 2); flow > 0; flow--) {
      xml.append(
          "<sequenceFlow sourceRef='%s' targetRef='%s'/>"
              .formatted(pick(random, own), pick(random, own)));
    }
    return xml.toString();
  }

  private static <T> T pick(Random random, List<T> all) {
    return all.get(random.nextInt(all.size()));
  }
}
