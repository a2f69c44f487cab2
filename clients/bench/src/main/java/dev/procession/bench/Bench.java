package dev.procession.bench;

import com.google.common.base.Ascii;
import dev.procession.bench.diagram.DiagramCost;
import dev.procession.bench.faults.ClusterRun;
import dev.procession.bench.faults.FaultRun;
import dev.procession.bench.idle.Idle;
import dev.procession.bench.large.LargeInstance;
import dev.procession.bench.links.LinkCost;
import dev.procession.bench.logfile.Import;
import dev.procession.bench.neighbours.NeighbourRun;
import dev.procession.bench.patterns.Patterns;
import dev.procession.bench.questions.Backtests;
import dev.procession.bench.questions.FilteredQuestions;
import dev.procession.bench.questions.ManyKpis;
import dev.procession.bench.questions.QuestionSizes;
import dev.procession.bench.questions.QueueCost;
import dev.procession.bench.rig.Benchmark;
import dev.procession.bench.rig.Benchmark.Figures;
import dev.procession.bench.signin.SignIns;
import dev.procession.bench.throughput.DatabaseCost;
import dev.procession.bench.throughput.Paged;
import dev.procession.bench.throughput.Throughput;
import dev.procession.cli.Procession;
import dev.procession.cli.terminal.ResultPrinter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code procession bench}. */
@Command(name = "bench", description = "Runs benchmarks, each on a server of its own.")
public final class Bench implements Callable<Integer> {
  @Parameters(
      paramLabel = "NAME",
      description =
          "Any of ${COMPLETION-CANDIDATES}. Default: all but the last two, or with --quick the first two.")
  private List<Name> names = new ArrayList<>();

  @Option(names = "--quick", description = "Less input, and one run in place of three.")
  private boolean quick;

  @Option(names = "--seed", paramLabel = "N", description = "Of the fault runs. Default: 1.")
  private long seed = 1;

  @Option(
      names = "--log",
      paramLabel = "FILE",
      description =
          "For import, diagram and forecast: a log that needs no flags. Default: a generated one.")
  private @Nullable Path log;

  @Option(
      names = "--diagram",
      paramLabel = "FILE",
      description = "For diagram: the BPMN file of --log. Default: a generated pair.")
  private @Nullable Path diagram;

  @Mixin private QuestionSizes sizes = new QuestionSizes();

  @Mixin private ResultPrinter output = new ResultPrinter();

  enum Name {
    THROUGHPUT,
    PATTERNS,
    IDLE,
    PAGED,
    DATABASE,
    LARGE,
    LINKS,
    DIAGRAM,
    IMPORT,
    SIGNIN,
    QUESTIONS,
    KPIS,
    FORECAST,
    QUEUE,
    NEIGHBOURS,
    FAULTS,
    NODES;

    @Override
    public String toString() {
      return Ascii.toLowerCase(name());
    }
  }

  public static void main(String[] arguments) {
    Procession.run(Procession.commandLine(new Bench()), arguments);
  }

  @Override
  public Integer call() throws Exception {
    if (names.isEmpty()) {
      names.addAll(EnumSet.range(Name.THROUGHPUT, quick ? Name.PATTERNS : Name.NEIGHBOURS));
    }
    Map<String, Double> ratios = new TreeMap<>();
    Map<String, Object> result = new LinkedHashMap<>(Map.of("ratios", ratios));
    List<Figures> all = new ArrayList<>();
    for (Name name : names) {
      output.note("Running %s on %d cores ...", name, Runtime.getRuntime().availableProcessors());
      Figures figures = benchmark(name).run(quick, output);
      ratios.putAll(figures.ratios());
      result.put(name.toString(), figures);
      all.add(figures);
    }
    output.result(result, () -> all.forEach(figures -> figures.print(output)));
    return ExitCode.OK;
  }

  private Benchmark benchmark(Name name) {
    return switch (name) {
      case THROUGHPUT -> new Throughput();
      case IDLE -> new Idle();
      case PAGED -> new Paged();
      case DATABASE -> new DatabaseCost();
      case LARGE -> new LargeInstance();
      case LINKS -> new LinkCost();
      case DIAGRAM -> new DiagramCost(diagram, log);
      case PATTERNS -> new Patterns();
      case QUESTIONS -> new FilteredQuestions(sizes);
      case KPIS -> new ManyKpis(sizes);
      case FORECAST -> new Backtests(log);
      case QUEUE -> new QueueCost(sizes);
      case NEIGHBOURS -> new NeighbourRun();
      case IMPORT -> new Import(log);
      case SIGNIN -> new SignIns();
      case FAULTS -> new FaultRun(seed);
      case NODES -> new ClusterRun(seed);
    };
  }
}
