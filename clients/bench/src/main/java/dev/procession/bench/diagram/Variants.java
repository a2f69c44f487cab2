package dev.procession.bench.diagram;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import dev.procession.api.Event;
import dev.procession.engine.bpmn.BpmnException;
import dev.procession.engine.bpmn.BpmnFile;
import dev.procession.engine.conformance.ActivityNames;
import dev.procession.engine.conformance.Conformance;
import dev.procession.engine.conformance.Diagram;
import dev.procession.engine.conformance.DiagramWalk;
import dev.procession.engine.conformance.Diagrams;
import dev.procession.engine.logfile.LogFile;
import dev.procession.engine.logfile.row.ImportOptions;
import dev.procession.parquet.ParquetRows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;

/** The variants of a log, to be aligned with a diagram. Every instance counts as completed. */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
public record Variants(byte[] diagram, Collection<List<Event>> instances) {
  private static final int BRANCHES = 20;

  /** What one alignment of all of them gave. */
  public record Aligned(int variants, int deviations, int unaligned, double seconds) {}

  static Variants read(Path diagram, Path log) throws IOException {
    ListMultimap<String, Event> byInstance = ArrayListMultimap.create();
    try (LogFile file =
        LogFile.open(log, ImportOptions.of("log", ImportOptions.UTC, Map.of()), ParquetRows::new)) {
      file.read(
          events -> events.forEach(each -> byInstance.put(requireNonNull(each.subject()), each)),
          row -> {});
    }
    Map<List<String>, List<Event>> distinct = new LinkedHashMap<>();
    for (List<Event> events : Multimaps.asMap(byInstance).values()) {
      events.sort(Comparator.comparing(each -> requireNonNull(each.time())));
      distinct.putIfAbsent(
          events.stream().map(each -> each.activityOrType() + "/" + each.lifecycle()).toList(),
          events);
    }
    return new Variants(Files.readAllBytes(diagram), distinct.values());
  }

  /** Twenty parallel branches of two tasks each. */
  static FlatDiagram wide() {
    FlatDiagram diagram = new FlatDiagram().chain("start", "p1").chain("p2", "end");
    IntStream.range(0, BRANCHES)
        .forEach(branch -> diagram.chain("p1", "A" + branch, "B" + branch, "p2"));
    return diagram;
  }

  /** Steps of {@link #wide}, in which so many branches have their two tasks the wrong way round. */
  static List<String> wideSteps(int swapped, Random random) {
    List<Integer> turns =
        new ArrayList<>(IntStream.range(0, 2 * BRANCHES).map(turn -> turn / 2).boxed().toList());
    Collections.shuffle(turns, random);
    Set<Integer> begun = new HashSet<>();
    return turns.stream()
        .map(branch -> (begun.add(branch) == branch >= swapped ? "A" : "B") + branch)
        .toList();
  }

  static Variants generated() {
    Random random = new Random(1);
    return new Variants(
        wide().toBytes(),
        IntStream.range(0, 100)
            .mapToObj(
                each ->
                    wideSteps(each % 3, random).stream()
                        .map(type -> Event.of("bench", type, type).build())
                        .toList())
            .toList());
  }

  /** From the file's bytes on, with nothing remembered. */
  Aligned align() throws BpmnException {
    long begun = System.nanoTime();
    BpmnFile file = BpmnFile.read("the diagram", diagram);
    Conformance conformance =
        new Conformance(
            new Diagrams(new Diagram(file, file.likeliest(""), "", ""), List.of()),
            ActivityNames.NONE);
    int deviations = 0;
    int unaligned = 0;
    for (List<Event> events : instances) {
      DiagramWalk walk = new DiagramWalk(conformance);
      events.forEach(each -> walk.add(each, Instant.EPOCH, true));
      Integer count = walk.path(true).count();
      deviations += requireNonNullElse(count, 0);
      unaligned += count == null ? 1 : 0;
    }
    return new Aligned(instances.size(), deviations, unaligned, (System.nanoTime() - begun) / 1e9);
  }
}
