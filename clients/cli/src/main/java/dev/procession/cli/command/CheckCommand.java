package dev.procession.cli.command;

import dev.procession.cli.terminal.ResultPrinter;
import dev.procession.engine.monitor.Library;
import java.io.IOException;
import java.net.URLClassLoader;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code procession check}. */
@Command(name = "check", description = "Checks models, diagrams and monitors, with no server.")
public final class CheckCommand implements Callable<Integer> {
  @Parameters(
      paramLabel = "FILE",
      arity = "1..*",
      description = "A model (.yaml), a diagram (.bpmn), monitors (.mon) or connectivity.yaml.")
  private List<String> files = List.of();

  @Mixin private PluginOptions plugins = new PluginOptions();
  @Mixin private ResultPrinter output = new ResultPrinter();

  @Override
  public Integer call() throws IOException {
    List<ProgramFiles.Finding> findings;
    try (URLClassLoader classes = plugins.open()) {
      findings = new ProgramFiles(files, new Library(ZoneOffset.UTC, classes)).findings();
    }
    output.result(Map.of("items", findings), () -> findings.forEach(this::print));
    boolean valid = findings.stream().allMatch(finding -> finding.error() == null);
    return valid ? ExitCode.OK : ExitCode.SOFTWARE;
  }

  private void print(ProgramFiles.Finding finding) {
    finding.remarks().forEach(remark -> output.line("%s", remark));
    if (finding.error() == null) {
      output.line("%s: OK", finding.file());
    } else {
      output.note("%s", finding.error());
    }
  }
}
