package dev.procession.ejb.monitor;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import dev.procession.ejb.store.ColumnArrays;
import dev.procession.ejb.store.Sql;
import dev.procession.engine.monitor.Effect;
import java.lang.System.Logger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What monitors tell the operator in one transaction. Failures and ends are stored with it, and
 * lines go to the server's log after it, so that none is logged twice.
 */
public final class MonitorReports {
  private static final Logger LOG = System.getLogger("dev.procession.monitors");
  private static final int MOST_LINES = 10_000;
  private static final int LONGEST_LINE = 4000;

  private final Map<String, Outcome> byMonitor = new TreeMap<>();
  private final List<Line> lines = new ArrayList<>();
  private long linesLeftOut;

  private record Line(Logger.Level level, String text) {}

  private static final class Outcome {
    long failures;
    String lastFailure = "";
    boolean ended;
  }

  /** Takes note of a line, a failure or an end. It ignores other effects. */
  public void add(Effect effect) {
    if (effect instanceof Effect.Line line) {
      add(level(line), line.monitor(), line.text());
    } else if (effect instanceof Effect.Failed failed) {
      Outcome outcome = of(failed.monitor());
      outcome.failures++;
      outcome.lastFailure = failed.place() + ": " + failed.problem();
      add(Logger.Level.ERROR, failed.monitor(), "An instance ended at " + outcome.lastFailure);
    } else if (effect instanceof Effect.Unloaded unloaded) {
      of(unloaded.monitor()).ended = true;
    }
  }

  /** Takes note of a line that a model's monitor wrote inside an instance. */
  public void addOfInstance(String instance, Effect.Line line) {
    add(level(line), line.monitor(), "[" + instance + "] " + line.text());
  }

  void store(Sql sql) {
    if (byMonitor.isEmpty()) {
      return;
    }
    ColumnArrays<Map.Entry<String, Outcome>> columns = new ColumnArrays<>(byMonitor.entrySet());
    sql.update(
        """
        UPDATE monitor m
        SET failures = m.failures + k.failures, ended = m.ended OR k.ended = 1,
            last_failure = coalesce(nullif(k.failure, ''), m.last_failure)
        FROM unnest(?::text[], ?::bigint[], ?::text[], ?::bigint[]) AS k (key, failures, failure, ended)
        WHERE m.key = k.key
        """,
        columns.texts(Map.Entry::getKey),
        columns.numbers(each -> each.getValue().failures),
        columns.texts(each -> SqlContexts.storable(each.getValue().lastFailure)),
        columns.numbers(each -> each.getValue().ended ? 1 : 0));
  }

  public void log() {
    lines.forEach(line -> LOG.log(line.level(), line.text()));
    if (linesLeftOut > 0) {
      LOG.log(Logger.Level.WARNING, linesLeftOut + " more lines of one round are left out");
    }
  }

  private Outcome of(String monitor) {
    return byMonitor.computeIfAbsent(monitor, unused -> new Outcome());
  }

  private void add(Logger.Level level, String monitor, String text) {
    if (!LOG.isLoggable(level)) {
      return;
    }
    if (lines.size() >= MOST_LINES) {
      linesLeftOut++;
      return;
    }
    // An event's text must not pass for a line of the server's own.
    String printable =
        CharMatcher.javaIsoControl().replaceFrom(Ascii.truncate(text, LONGEST_LINE, "..."), ' ');
    lines.add(new Line(level, monitor.replaceFirst("@\\d+$", "") + ": " + printable));
  }

  private static Logger.Level level(Effect.Line line) {
    if (line.level() == null) {
      return Logger.Level.INFO;
    }
    return switch (line.level()) {
      case CRIT, FATAL, ERROR -> Logger.Level.ERROR;
      case WARN -> Logger.Level.WARNING;
      case INFO -> Logger.Level.INFO;
      case DEBUG -> Logger.Level.DEBUG;
      case TRACE -> Logger.Level.TRACE;
    };
  }
}
