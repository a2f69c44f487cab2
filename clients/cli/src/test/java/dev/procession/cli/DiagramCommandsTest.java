package dev.procession.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.procession.cli.Shell.Result;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Diagrams in the commands that need no server. */
class DiagramCommandsTest {
  private static final String TWO =
      """
      <definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL">
        <process id="p1" name="Sales">
          <task id="a" name="Offer"/><task id="b" name="Sell"/>
          <sequenceFlow id="ab" sourceRef="a" targetRef="b"/>
        </process>
        <process id="buyer"><task id="c" name="Sell"/></process>
      </definitions>
      """;

  private Shell shell;

  @BeforeEach
  void save(@TempDir Path folder) throws IOException {
    shell = new Shell(folder).save("two.bpmn20.xml", TWO);
  }

  @Test
  void checkListsAFilesProcessesAndRefusesOtherXml() throws IOException {
    Result result = shell.save("page.xml", "<html/>").run("check two.bpmn20.xml page.xml");

    assertThat(result.status()).isOne();
    assertThat(result.out()).contains("'Sales' (p1) has 2 elements", "two.bpmn20.xml: OK");
    assertThat(result.err()).contains("page.xml: Expected BPMN 2.0");
  }

  @Test
  void checkWarnsOfAFlowWithALooseEnd() throws IOException {
    shell.save("loose.bpmn", TWO.replace("targetRef=\"b\"", "targetRef=\"gone\""));

    assertThat(shell.screen("check loose.bpmn")).contains("warning: The check leaves out 'ab',");
  }

  @Test
  void runGivesTheDiagramToTheModelBesideIt() throws IOException {
    shell.save(
        "m.yaml", "process: orders\ntriggers: {off: {if: not conforms, alert: Off the path}}");
    shell.save(
        "e.jsonl",
        """
        {"specversion":"1.0","id":"1","source":"orders","type":"Sell","subject":"A"}
        """);

    assertThat(shell.screen("run m.yaml two.bpmn20.xml --events e.jsonl")).contains("Off the path");
    assertThat(shell.screen("run m.yaml two.bpmn20.xml --events e.jsonl --bpmn-process buyer"))
        .contains("A")
        .doesNotContain("Off the path");
  }

  @Test
  void deployAsksForTheProcessOfAFileThatHasSeveral() {
    Result result = shell.run("deploy two.bpmn20.xml");

    assertThat(result.status()).isEqualTo(2);
    assertThat(result.err()).contains("Say with --process", "'Sales' (p1), 'buyer'");
  }
}
