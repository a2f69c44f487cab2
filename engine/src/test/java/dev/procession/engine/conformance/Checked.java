package dev.procession.engine.conformance;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import dev.procession.api.Event;
import dev.procession.engine.map.Mark;
import java.time.Instant;
import java.util.List;

/** Instances under one diagram. Their steps are a minute apart. */
record Checked(Conformance conformance) {
  static Checked against(String graph, String... others) {
    return of(Sketch.diagram(Sketch.file(graph, others), ""), ActivityNames.NONE);
  }

  static Checked of(Diagram diagram, ActivityNames names) {
    return new Checked(new Conformance(new Diagrams(diagram, List.of()), names));
  }

  /** A step after {@code ^} only begins, and one after {@code !} is cancelled. */
  DiagramPath path(String steps, boolean completed) {
    DiagramWalk walk = new DiagramWalk(conformance);
    Instant time = Instant.EPOCH;
    for (String step : Splitter.on(' ').omitEmptyStrings().split("ProcessStarted " + steps)) {
      String type = step.replaceFirst("^[!^]", "");
      walk.add(
          Event.of("test", "1", type)
              .lifecycle(step.startsWith("^") ? "start" : "complete")
              .data("{\"bpmn\": {\"cancelled\": " + step.startsWith("!") + "}}")
              .ends(type.equals("ProcessEnded"))
              .build(),
          time,
          true);
      time = time.plusSeconds(60);
    }
    return walk.path(completed);
  }

  /**
   * The deviations, as -Skipped and +Extra. Steps that end in "..." are those of a running
   * instance.
   */
  String deviations(String steps) {
    DiagramPath path = path(steps.replace("...", ""), !steps.endsWith("..."));
    if (path.conforms() == null) {
      return "undecided";
    }
    assertThat(path.conforms())
        .as("conforms after " + steps)
        .isEqualTo(path.deviations().isEmpty());
    assertThat(path.count()).isEqualTo(path.deviations().size());
    return path.deviations().stream()
        .map(each -> (each.kind() == Deviation.Kind.SKIPPED ? "-" : "+") + each.activity())
        .collect(joining(" "));
  }

  /** Each line has steps, an equals sign and their deviations. */
  void gives(String table) {
    assertThat(
            table
                .lines()
                .map(line -> line.substring(0, line.indexOf('=')).strip())
                .map(steps -> (steps + " = " + deviations(steps)).strip()))
        .containsExactlyElementsOf(table.lines().map(String::strip).toList());
  }

  static List<String> marks(DiagramPath path, DiagramMark kind) {
    return path.trace().counted().stream()
        .filter(mark -> DiagramMark.kindOf(mark) == kind)
        .map(Mark::name)
        .toList();
  }
}
