package dev.procession.engine.bpmn;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BpmnFileTest {
  private static final String TASK = "<process id='p'><task id='a' name='Prüfen'/></process>";

  private static BpmnFile read(String content) throws BpmnException {
    return BpmnFile.read(
        "f", ("<definitions xmlns:c='c'>" + content + "</definitions>").getBytes(UTF_8));
  }

  private static Plane plane(String content) throws BpmnException {
    return read(TASK + "<BPMNDiagram><BPMNPlane>" + content + "</BPMNPlane></BPMNDiagram>")
        .planes()
        .get(0);
  }

  @Test
  void readsUtf16AndAByteOrderMark() throws BpmnException {
    String text = "<definitions>" + TASK + "</definitions>";
    for (byte[] bytes : List.of(text.getBytes(UTF_16), ("\uFEFF" + text).getBytes(UTF_8))) {
      assertThat(BpmnFile.read("f", bytes).processes().get(0).graph().nodes())
          .extracting(FlowNode::name)
          .containsExactly("Prüfen");
    }
  }

  @Test
  void readsNoEntity(@TempDir Path folder) throws IOException {
    Path outside = Files.writeString(folder.resolve("outside"), "private");
    String text =
        """
        <!DOCTYPE definitions [<!ENTITY e SYSTEM "%s">]>
        <definitions><process id="p"><task id="a"/>
        <textAnnotation id="t"><text>&e;</text></textAnnotation></process></definitions>"""
            .formatted(outside.toUri());
    assertThatThrownBy(() -> BpmnFile.read("f", text.getBytes(UTF_8)))
        .isInstanceOf(BpmnException.class)
        .hasMessageContaining("Undeclared general entity");
  }

  @Test
  void saysWhatIsWrongWithAFile() {
    Map.of(
            "<decision id='d'/>",
            "f: Expected a BPMN process, but found DMN decisions",
            "<process><subProcess id='a'><task id='a'/></subProcess></process>",
            "f: Expected each ID once in a process, but found \"a\" twice",
            "<process><task id='b'/><task id='b'/></process>",
            "f: Expected each ID once in a process, but found \"b\" twice",
            "\n<process></task>",
            "f:2:15: Expected BPMN 2.0 in XML: Unexpected close tag </task>; expected </process>.",
            "<subProcess>".repeat(900) + "</subProcess>".repeat(900),
            "f: Expected BPMN 2.0 in XML: Elements are nested more than 64 deep")
        .forEach((content, message) -> assertThatThrownBy(() -> read(content)).hasMessage(message));
  }

  @Test
  void givesAnIdToWhatHasNoneOfItsOwn() throws BpmnException {
    String flow = "<sequenceFlow id='f' sourceRef='a' targetRef='a'/>";
    FlowGraph graph =
        read("<process><task/><task/><task id='a'/>" + flow + flow + "</process>")
            .processes()
            .get(0)
            .graph();
    assertThat(graph.nodes()).extracting(FlowNode::id).containsExactly("task", "task#2", "a");
    assertThat(graph.flows()).extracting(SequenceFlow::id).containsExactly("f", "f#2");
  }

  @Test
  void keepsOnlyNumbersAndColoursThatCanBeDrawn() throws BpmnException {
    Plane plane =
        plane(
            """
            <BPMNShape bpmnElement="a" c:fill="url(x)" c:stroke="#ff0000">
              <Bounds x="-1,5" y="2.25" width="9" height="-9"/></BPMNShape>
            <BPMNShape bpmnElement="b"><Bounds x="NaN" y="0" width="9" height="9"/></BPMNShape>
            <BPMNShape bpmnElement="c"><Bounds x="1e300" y="0" width="9" height="9"/></BPMNShape>
            """);
    assertThat(plane.shapes())
        .isEqualTo(
            Map.of(
                "a",
                new Plane.Shape(new Bounds(-1.5, 2.25, 9, 0), null, null, null, true, "#ff0000")));
  }
}
