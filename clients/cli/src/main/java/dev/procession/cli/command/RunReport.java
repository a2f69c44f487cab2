package dev.procession.cli.command;

import com.google.common.collect.Iterables;
import dev.procession.cli.terminal.ResultPrinter;
import dev.procession.engine.instance.Fault;
import dev.procession.engine.instance.Instance;
import dev.procession.engine.kpi.Kpi;
import dev.procession.engine.kpi.KpiStanding;
import dev.procession.engine.language.Monitor;
import dev.procession.engine.language.value.EvaluationException;
import dev.procession.engine.language.value.EventValue;
import dev.procession.engine.model.firing.Firing;
import dev.procession.engine.monitor.Effect;
import dev.procession.engine.trial.Trial;
import dev.procession.engine.trial.TrialProcess;
import dev.procession.engine.wording.Wording;
import java.io.PrintWriter;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What {@code run} prints: lines as they come, and at the end what each model has made of the
 * events.
 */
final class RunReport implements Trial.Observer {
  private static final int MOST_UNLINKED = 10;

  private final ResultPrinter output;
  private final PrintWriter out;
  private final Set<String> channels;
  private final List<String> lines = new ArrayList<>();
  private final List<Alert> alerts = new ArrayList<>();
  private final List<Results> processes = new ArrayList<>();

  record Alert(
      String process, String instance, String trigger, String time, @Nullable String message) {}

  record Row(
      String id, String status, @Nullable String fault, Map<String, @Nullable Object> values) {}

  record Results(
      String process,
      String time,
      List<Row> instances,
      Map<String, @Nullable Object> kpis,
      Map<String, String> inWorkingTime,
      Map<String, List<String>> unlinked) {}

  record All(List<String> lines, List<Alert> alerts, List<Results> processes) {}

  RunReport(ResultPrinter output, PrintWriter out, Set<String> channels) {
    this.output = output;
    this.out = out;
    this.channels = channels;
  }

  @Override
  public void effect(Effect effect, Instant time) {
    if (effect instanceof Effect.Line line && line.level() == null) {
      print(line.text());
    } else if (effect instanceof Effect.Line line) {
      output.note("%s %s %s: %s", time, line.level(), Monitor.nameIn(line.monitor()), line.text());
    } else if (effect instanceof Effect.Failed failed) {
      output.note(
          "%s ERROR %s ended: %s: %s",
          time, Monitor.nameIn(failed.monitor()), failed.place(), failed.problem());
    } else if (effect instanceof Effect.Publish sent && channels.contains(sent.channel())) {
      print(text(sent.event()));
    } else if (effect instanceof Effect.Emit emitted && channels.contains(emitted.channel())) {
      print(text(emitted.event()));
    } else if (effect instanceof Effect.Call call) {
      output.note(
          "%s INFO %s: A server would call %s with %s",
          time,
          call.listener().statement(),
          call.listener().name(),
          call.events().stream().map(RunReport::text).toList());
    }
  }

  private static String text(EventValue event) {
    try {
      return event.toString();
    } catch (EvaluationException e) {
      return event.definition() + ": " + e.problem();
    }
  }

  /** A program's own lines are printed as they are, tabs and all. */
  private void print(String line) {
    if (output.isJson()) {
      lines.add(line);
    } else {
      out.println(line);
    }
  }

  @Override
  public void alert(String process, String instance, Firing firing) {
    alerts.add(
        new Alert(process, instance, firing.trigger(), firing.time().toString(), firing.alert()));
  }

  void results(TrialProcess process, Instant time) {
    List<Row> rows = process.instances().stream().map(RunReport::row).toList();
    List<KpiStanding> standings = process.kpis(time);
    Map<String, @Nullable BigDecimal> kpis = new LinkedHashMap<>();
    standings.forEach(each -> kpis.put(each.kpi().name(), each.value()));
    processes.add(
        new Results(
            process.model().process(),
            time.toString(),
            rows,
            plain(kpis),
            inWorkingTime(standings),
            process.unlinked()));
  }

  /** Working seconds say little without the calendar, so those KPIs also get words. */
  private static Map<String, String> inWorkingTime(List<KpiStanding> standings) {
    Map<String, String> words = new LinkedHashMap<>();
    for (KpiStanding standing : standings) {
      Kpi kpi = standing.kpi();
      BigDecimal value = standing.value();
      if (value != null && kpi.basis().working()) {
        String verdict = standing.verdict();
        words.put(
            kpi.name(), Wording.value(kpi, value) + (verdict.isEmpty() ? "" : ", " + verdict));
      }
    }
    return words;
  }

  private static Row row(Instance instance) {
    Fault fault = instance.fault();
    return new Row(
        instance.id(),
        instance.status().label(),
        fault == null ? null : fault.place() + ": " + fault.reason(),
        plain(instance.values().values()));
  }

  private static Map<String, @Nullable Object> plain(
      Map<String, ? extends @Nullable Object> values) {
    Map<String, @Nullable Object> plain = new LinkedHashMap<>(values);
    plain.replaceAll((name, value) -> plain(value));
    return plain;
  }

  private static @Nullable Object plain(@Nullable Object value) {
    if (value instanceof BigDecimal number) {
      return number.setScale(Math.max(0, number.scale()));
    }
    return value instanceof Instant ? value.toString() : value;
  }

  void finish() {
    output.result(
        new All(lines, alerts, processes),
        () -> {
          alerts.forEach(
              alert -> output.line("%s alert %s: %s", alert.time, alert.trigger, alert.message));
          processes.forEach(this::print);
        });
  }

  private void print(Results results) {
    output.line(
        "%s at %s: %s",
        results.process, results.time, Words.count(results.instances.size(), "instance"));
    List<List<String>> table = new ArrayList<>();
    for (Row row : results.instances) {
      if (table.isEmpty()) {
        table.add(
            Stream.concat(Stream.of("instance", "status"), row.values.keySet().stream()).toList());
      }
      table.add(
          Stream.concat(
                  Stream.of(row.id, row.status), row.values.values().stream().map(RunReport::shown))
              .toList());
      if (row.fault != null) {
        output.note("%s is parked: %s", row.id, row.fault);
      }
    }
    if (!table.isEmpty()) {
      output.table(table);
    }
    results.kpis.forEach(
        (name, value) -> {
          String words = results.inWorkingTime.get(name);
          output.line("%s = %s%s", name, shown(value), words == null ? "" : " (" + words + ")");
        });
    results.unlinked.forEach(
        (link, ids) -> {
          if (!ids.isEmpty()) {
            output.line(
                "Unlinked by %s: %s%s",
                link,
                String.join(", ", Iterables.limit(ids, MOST_UNLINKED)),
                ids.size() > MOST_UNLINKED ? " and " + (ids.size() - MOST_UNLINKED) + " more" : "");
          }
        });
  }

  private static String shown(@Nullable Object value) {
    return value instanceof BigDecimal number
        ? number.stripTrailingZeros().toPlainString()
        : Objects.toString(value, "-");
  }
}
