package dev.procession.web.bpmn;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.procession.engine.TestData;
import dev.procession.engine.bpmn.Bounds;
import dev.procession.engine.bpmn.BpmnException;
import dev.procession.engine.bpmn.BpmnFile;
import dev.procession.engine.bpmn.BpmnProcess;
import dev.procession.engine.bpmn.FlowGraph;
import dev.procession.engine.bpmn.FlowNode;
import dev.procession.engine.bpmn.NodeKind;
import dev.procession.engine.bpmn.Plane;
import dev.procession.engine.bpmn.SequenceFlow;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class BpmnDrawingsTest {
  private static final String TWO_TASKS =
      """
      <task id="a" name="A"/><task id="b" name="B"/>
      <sequenceFlow id="f" name="yes" sourceRef="a" targetRef="b"/>""";

  private static List<Sheet> sheets(String process, String plane) throws BpmnException {
    String text =
        """
        <definitions><process id="p">%s</process>
        <BPMNDiagram><BPMNPlane>%s</BPMNPlane></BPMNDiagram></definitions>"""
            .formatted(process, plane);
    BpmnFile file = BpmnFile.read("f", text.getBytes(UTF_8));
    return new BpmnDrawings().of(file, file.processes().get(0));
  }

  private static String shape(String id, int x, int y) {
    return "<BPMNShape bpmnElement='%s'><Bounds x='%s' y='%s' width='100' height='80'/></BPMNShape>"
        .formatted(id, x, y);
  }

  private static String flow(String source, String target) {
    return "<sequenceFlow sourceRef='%s' targetRef='%s'/>".formatted(source, target);
  }

  private static Sheet.Symbol symbol(Sheet sheet, String id) {
    return sheet.symbols().stream().filter(each -> each.id().equals(id)).findFirst().orElseThrow();
  }

  private static List<BpmnFile> publicFiles() throws IOException, BpmnException {
    List<BpmnFile> files = new ArrayList<>();
    try (Stream<Path> paths = Files.walk(TestData.external("diagrams"))) {
      for (Path path : paths.filter(each -> each.toString().endsWith(".bpmn")).toList()) {
        files.add(BpmnFile.read(path.toString(), Files.readAllBytes(path)));
      }
    }
    assertThat(files).isNotEmpty();
    return files;
  }

  private static void assertApart(FlowGraph graph, Plane plane) {
    List<Bounds> boxes = new ArrayList<>();
    for (FlowNode node : graph.nodes()) {
      Bounds box = requireNonNull(plane.shapes().get(node.id())).bounds();
      if (node.kind() != NodeKind.BOUNDARY_EVENT) {
        assertThat(boxes.stream().filter(other -> other.overlap(box) > 0))
            .as(node.label())
            .isEmpty();
        boxes.add(box);
      }
      assertApart(node.content(), plane);
    }
  }

  @Test
  void drawsEveryNodeAndFlowOfThePublicFiles() throws IOException, BpmnException {
    for (BpmnFile file : publicFiles()) {
      for (BpmnProcess process : file.processes()) {
        assertThat(new BpmnDrawings().of(file, process))
            .flatExtracting(Sheet::symbols)
            .extracting(Sheet.Symbol::id)
            .containsAll(process.graph().allNodes().map(FlowNode::id).toList())
            .containsAll(process.graph().allFlows().map(SequenceFlow::id).toList());
      }
    }
  }

  @Test
  void itsOwnLayoutPutsNoShapeOnAnother() throws IOException, BpmnException {
    for (BpmnFile file : publicFiles()) {
      for (BpmnProcess process : file.processes()) {
        assertApart(process.graph(), new AutoLayout(file).of(process.id(), process.graph()));
      }
    }
  }

  @Test
  void laysOutAPathAsLongAsTheLimit() throws BpmnException {
    String path =
        IntStream.range(0, 2000)
            .mapToObj(index -> "<task id='t" + index + "'/>" + flow("t" + index, "t" + (index + 1)))
            .collect(joining());
    assertThat(sheets(path, "").get(0).symbols()).hasSize(3999);
  }

  @Test
  void laysOutShapesThatAllLieOnOneSpot() throws BpmnException {
    assertThat(sheets(TWO_TASKS, shape("a", 0, 0) + shape("b", 0, 0)).get(0).laidOut()).isTrue();
  }

  @Test
  void addsTheShapesAndLinesThatAnAuthorsPlaneLacks() throws BpmnException {
    String process = TWO_TASKS + "<task id='c'/>" + flow("b", "c");
    Sheet sheet = sheets(process, shape("a", 0, 0) + shape("b", 200, 0)).get(0);
    assertThat(sheet.laidOut()).isFalse();
    assertThat(sheet.symbols())
        .extracting(Sheet.Symbol::id)
        .containsOnly("a", "b", "c", "f", "b-c");
  }

  @Test
  void endsALineAtTheEdgesOfItsShapesAndIgnoresALabelThatIsFarFromIt() throws BpmnException {
    String edge =
        """
        <BPMNEdge bpmnElement="f"><waypoint x="550" y="540"/><waypoint x="750" y="540"/>
        <BPMNLabel><Bounds x="10" y="0" width="20" height="14"/></BPMNLabel></BPMNEdge>""";
    Sheet sheet = sheets(TWO_TASKS, shape("a", 500, 500) + shape("b", 700, 500) + edge).get(0);
    assertThat(symbol(sheet, "f").strokes().get(0).data()).matches("M(600|599.9) 540L700(.1)? 540");
    assertThat(symbol(sheet, "f").name().box().x()).isBetween(600.0, 700.0);
  }

  @Test
  void drawsNoAssociationWithAnElementThatIsGone() throws BpmnException {
    String line = "<association id='%s' sourceRef='a' targetRef='%s'/>";
    String process = TWO_TASKS + line.formatted("kept", "b") + line.formatted("loose", "gone");
    String edge =
        "<BPMNEdge bpmnElement='loose'><waypoint x='50' y='80'/><waypoint x='50' y='200'/></BPMNEdge>";
    assertThat(sheets(process, shape("a", 0, 0) + shape("b", 200, 0) + edge).get(0).symbols())
        .extracting(Sheet.Symbol::id)
        .containsOnly("a", "b", "f", "kept");
  }

  @Test
  void givesTheContentOfACollapsedSubProcessASheetOfItsOwn() throws BpmnException {
    List<Sheet> sheets =
        sheets("<subProcess id='s' name='Check'>" + TWO_TASKS + "</subProcess>", shape("s", 0, 0));
    assertThat(sheets).extracting(Sheet::title).containsExactly("p", "Check");
    assertThat(sheets).extracting(sheet -> sheet.shows("a")).containsExactly(false, true);
  }

  @Test
  void cutsANameShortThatNoTypeFitsIntoItsRoom() {
    Bounds room = new Bounds(0, 0, 90, 40);
    Lettering name = Lettering.fitted("W".repeat(60) + " and more".repeat(5000), room, 12);
    assertThat(room.union(name.box())).isEqualTo(room);
    assertThat(name.lines()).last().asString().endsWith("…");
  }

  @Test
  void theFilesTextStaysText() throws BpmnException {
    Sheet sheet = sheets("<task id='\" onclick=\"x' name='&lt;script>'/>", "").get(0);
    StringOutput page = new StringOutput();
    TemplateEngine.createPrecompiled(ContentType.Html)
        .render("bpmn/sheet.jte", Map.of("sheet", sheet, "overlay", Overlay.NONE, "id", "c"), page);
    assertThat(page.toString()).contains("&lt;script&gt;").doesNotContain("<script", "onclick=\"");
  }
}
