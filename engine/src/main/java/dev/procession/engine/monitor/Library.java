package dev.procession.engine.monitor;

import dev.procession.engine.language.Action;
import dev.procession.engine.language.ListenSite;
import dev.procession.engine.language.Monitor;
import dev.procession.engine.language.Program;
import dev.procession.engine.language.syntax.Source;
import dev.procession.engine.language.syntax.SourceException;
import dev.procession.engine.language.value.EvaluationException;
import dev.procession.engine.language.value.EventType;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * The programs that contexts run. It only grows: stored state names code by its program's number,
 * so a host keeps every source that it has added, and after a restart {@link #load}s them in the
 * same order. One thread may add while any others read.
 */
public final class Library {
  private final ZoneId zone;
  private final JavaMonitors java;
  private final boolean ofModel;
  private final Map<Integer, Program> programs = new ConcurrentHashMap<>();
  private final Map<String, LoadedMonitor> monitors = new ConcurrentHashMap<>();
  private final Map<String, Action> actions = new ConcurrentHashMap<>();
  private final Map<String, ListenSite> sites = new ConcurrentHashMap<>();
  private final Map<String, List<Version>> byLastName = new ConcurrentHashMap<>();
  private volatile Program latest = Program.BUILT_IN;

  /** A monitor, with the program that declares it. */
  record LoadedMonitor(Monitor monitor, Program program) {}

  /** One declaration of an event type. */
  record Version(EventType type, boolean ofProcess) {}

  /**
   * An empty library.
   *
   * @param zone the zone of {@code at}, which must not change while state is kept
   * @param plugins finds the classes of Java monitors
   */
  public Library(ZoneId zone, ClassLoader plugins) {
    this(zone, plugins, false);
  }

  private Library(ZoneId zone, ClassLoader plugins, boolean ofModel) {
    this.zone = zone;
    this.java = new JavaMonitors(plugins);
    this.ofModel = ofModel;
    actions.putAll(Program.BUILT_IN.actions());
  }

  /** The monitors of a model, whose contexts subscribe to nothing and report what is routed. */
  public static Library ofModel(Program program, ZoneId zone) {
    Library library = new Library(zone, ClassLoader.getPlatformClassLoader(), true);
    library.add(program);
    return library;
  }

  /**
   * Checks and compiles the next program, and changes nothing.
   *
   * @throws SourceException at the first mistake, or if a Java monitor's class is unsuitable
   */
  public Program compile(Source source) {
    Program program = latest.next(source);
    program.monitors().forEach(java::check);
    return program;
  }

  /** Like {@link #compile}, for a file that someone hands in, which must declare something. */
  public Program compileNew(Source source) {
    Program program = compile(source);
    if (program.monitors().isEmpty() && program.events().isEmpty()) {
      throw SourceException.expected(source.start(), "a monitor or an event type", "neither");
    }
    return program;
  }

  /** Adds a source that was checked before, even if a class that it names has since gone. */
  public Program load(Source source) {
    Program program = latest.next(source);
    add(program);
    return program;
  }

  /** Adds what {@link #compile} has just given. Its monitors start with {@link Input.Inject}. */
  public void add(Program program) {
    if (program.number() != latest.number() + 1) {
      throw new IllegalStateException(
          "Expected program " + (latest.number() + 1) + ", but found " + program.number());
    }
    programs.put(program.number(), program);
    actions.putAll(program.actions());
    sites.putAll(program.sites());
    program.monitors().forEach(each -> monitors.put(each.key(), new LoadedMonitor(each, program)));
    for (EventType type : program.events()) {
      Stream<Version> others = versions(type.name()).stream().filter(it -> !it.type.equals(type));
      byLastName.put(
          EventType.lastName(type.name()),
          Stream.concat(Stream.of(new Version(type, program.isOfProcess(type))), others).toList());
    }
    latest = program;
  }

  /** The last program, through which the latest type of every name is found. */
  public Program latest() {
    return latest;
  }

  public Program program(int number) {
    return found(programs, number);
  }

  /** What to report of the monitor with this key, which lives in more contexts than it may. */
  public Effect.Failed inTooManyContexts(String key, int max) {
    EvaluationException error = EvaluationException.limit(max, "contexts for one monitor");
    return new Effect.Failed(key, monitor(key).monitor().place(), MonitorInstance.describe(error));
  }

  /** The types with the same name as the given one, apart from the package, newest first. */
  List<Version> versions(String name) {
    return byLastName.getOrDefault(EventType.lastName(name), List.of());
  }

  ZoneId zone() {
    return zone;
  }

  JavaMonitors java() {
    return java;
  }

  boolean isOfModel() {
    return ofModel;
  }

  LoadedMonitor monitor(String key) {
    return found(monitors, key);
  }

  Action action(String key) {
    return found(actions, key);
  }

  ListenSite site(String key) {
    return found(sites, key);
  }

  private static <K, T> T found(Map<K, T> all, K key) {
    T found = all.get(key);
    if (found == null) {
      throw new IllegalStateException("Expected the library to hold " + key + ", but it does not");
    }
    return found;
  }
}
