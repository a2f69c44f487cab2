package dev.procession.engine.monitor;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.procession.api.monitor.JavaMonitor;
import dev.procession.engine.language.ListenSite;
import dev.procession.engine.language.Monitor;
import dev.procession.engine.language.Program;
import dev.procession.engine.language.syntax.Source;
import dev.procession.engine.language.syntax.SourceException;
import dev.procession.engine.language.value.EvaluationException;
import dev.procession.engine.language.value.Type;
import dev.procession.engine.language.value.Values;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Makes the objects of Java monitors, and compiles their event expressions. For any thread. */
final class JavaMonitors {
  private final ClassLoader plugins;
  private final Cache<List<String>, ListenSite> sites =
      CacheBuilder.newBuilder().maximumSize(10_000).build();

  JavaMonitors(ClassLoader plugins) {
    this.plugins = plugins;
  }

  /** Refuses a monitor whose class is missing or unsuitable. */
  void check(Monitor monitor) {
    try {
      if (monitor.javaClass() != null) {
        make(monitor);
      }
    } catch (EvaluationException e) {
      throw new SourceException(monitor.place(), e.problem());
    }
  }

  JavaMonitor make(Monitor monitor) {
    String wanted =
        "a public JavaMonitor "
            + monitor.javaClass()
            + " in the plug-ins, with a constructor without parameters";
    try {
      // Initialize the class only once it is known to be a monitor, so that no other class can run.
      return Class.forName(monitor.javaClass(), false, plugins)
          .asSubclass(JavaMonitor.class)
          .getConstructor()
          .newInstance();
    } catch (ClassNotFoundException e) {
      throw EvaluationException.argument(wanted, "no such class");
    } catch (ClassCastException e) {
      throw EvaluationException.argument(wanted, "a class of another kind");
    } catch (ReflectiveOperationException | LinkageError e) {
      throw EvaluationException.argument(wanted, requireNonNullElse(e.getCause(), e));
    }
  }

  /**
   * The key of an expression: a line of its variables, each a type and a name, and then its text.
   */
  static String key(String expression, Map<String, Object> values) {
    return values.entrySet().stream()
            .map(each -> Values.typeOf(each.getValue()) + " " + each.getKey())
            .collect(joining(",", "", "\n"))
        + expression;
  }

  ListenSite site(Program program, Monitor monitor, String key) {
    return sites
        .asMap()
        .computeIfAbsent(List.of(monitor.key(), key), unused -> compile(program, monitor, key));
  }

  private static ListenSite compile(Program program, Monitor monitor, String key) {
    int end = key.indexOf('\n');
    Map<String, Type> variables = new LinkedHashMap<>();
    for (String variable : Splitter.on(',').omitEmptyStrings().split(key.substring(0, end))) {
      int space = variable.indexOf(' ');
      variables.put(
          variable.substring(space + 1), requireNonNull(Type.named(variable.substring(0, space))));
    }
    String expression = key.substring(end + 1);
    try {
      return program.site(monitor, key, Source.of("", expression), variables);
    } catch (SourceException e) {
      throw new EvaluationException(
          "ParseException", "In " + SourceException.quote(expression) + " at " + e.getMessage());
    }
  }
}
