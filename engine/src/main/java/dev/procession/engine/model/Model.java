package dev.procession.engine.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import com.google.common.primitives.Ints;
import dev.procession.api.Event;
import dev.procession.engine.conformance.Conformance;
import dev.procession.engine.conformance.Diagrams;
import dev.procession.engine.field.Column;
import dev.procession.engine.kpi.AdHoc;
import dev.procession.engine.kpi.Kpi;
import dev.procession.engine.kpi.Measure;
import dev.procession.engine.kpi.Placement;
import dev.procession.engine.kpi.StandardKpis;
import dev.procession.engine.language.ListenerClass;
import dev.procession.engine.language.syntax.Remark;
import dev.procession.engine.language.value.EventType;
import dev.procession.engine.language.value.Type;
import dev.procession.engine.model.calendar.CalendarReader;
import dev.procession.engine.model.calendar.WorkingCalendar;
import dev.procession.engine.model.filter.Exploration;
import dev.procession.engine.model.filter.Vocabulary;
import dev.procession.engine.model.firing.TriggerTerms;
import dev.procession.engine.model.rule.DrillDown;
import dev.procession.engine.model.rule.InstanceValues;
import dev.procession.engine.model.rule.Rules;
import dev.procession.engine.model.rule.StandardGoals;
import dev.procession.engine.model.yaml.Yaml;
import dev.procession.engine.model.yaml.YamlException;
import dev.procession.engine.monitor.Arrivals;
import dev.procession.engine.monitor.Input;
import dev.procession.engine.state.StateReader;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A process's checked and compiled model. Immutable, and safe for any thread. */
public final class Model {
  private static final int MAX_NAME_BYTES = 512;
  private static final int MAX_BATCH_SIZE = 100_000;
  private static final Duration MAX_WAIT = Duration.ofDays(365);

  private final String process;
  private final String title;
  private final ZoneId zone;
  private final List<String> sources;
  private final Order order;
  private final @Nullable WorkingCalendar calendar;
  private final Duration standoff;
  private final Duration gapTimeout;
  private final Retention retention;
  private final int batchSize;
  private final boolean hasEnd;
  private final Duration batchAge;
  private final Duration batchQuiet;
  private final Yaml declaredKpis;
  private final List<Kpi> standardKpis;
  private final Set<String> hiddenKpis;
  private final Rules rules;
  private final List<Column> columns;
  private final Vocabulary vocabulary;
  private final Lineage lineage;
  private final ModelLinks links;
  private final Diagrams diagrams;
  private final Conformance conformance;

  private Model(
      String process, Yaml model, KpiEdits edits, List<String> sources, Diagrams diagrams) {
    this.process = process;
    this.diagrams = diagrams;
    title = model.has("title") ? model.get("title").text("a title") : process;
    zone = model.has("zone") ? zone(model.get("zone")) : ZoneId.of("UTC");
    this.sources = sources;
    order = model.has("order") ? model.get("order").choice(Order.class) : Order.TIME;
    standoff = duration(model, "standoff", Duration.ZERO);
    gapTimeout = duration(model, "gapTimeout", Duration.ofMinutes(1));
    retention = model.has("retention") ? Retention.read(model.get("retention")) : Retention.OFF;
    hasEnd = !model.get("end").items().isEmpty() || model.has("endAfter");
    Yaml batch = model.get("batch").withKeys("size", "age", "quiet");
    batchSize = batch.has("size") ? size(batch.get("size")) : 200;
    batchAge = duration(batch, "age", Duration.ofMillis(100));
    batchQuiet = duration(batch, "quiet", Duration.ofMillis(10));
    calendar = model.has("calendar") ? CalendarReader.read(model.get("calendar"), zone) : null;
    declaredKpis = model.get("kpis");
    for (Yaml.Entry kpi : declaredKpis.entries("a mapping from names to KPIs")) {
      kpi.value()
          .refuse("in a model's file, since only a server can compute such a KPI", "explore");
    }
    Yaml edited = edits.equals(KpiEdits.NONE) ? model : edits.applyTo(model);
    Yaml standardEdits = edits.ofStandardKpis();
    standardKpis = StandardGoals.read(declaredKpis, standardEdits, zone);
    conformance = new Conformance(diagrams, DiagramSection.read(model.get("diagram")));
    rules =
        new Rules(
            edited,
            zone,
            calendar,
            edits.withGoals().stream().filter(declaredKpis::has).collect(toSet()),
            standardKpis,
            conformance);
    lineage = new Lineage(edited);
    hiddenKpis = hiddenAmong(edited.get("kpis"), standardEdits);
    columns = rules.columns();
    vocabulary = rules.vocabulary();
    links = new ModelLinks(process, rules.links(), model);
    if (order == Order.SEQUENCE && !links.isEmpty()) {
      throw model
          .get("order")
          .expected("time or arrival beside 'links', since two instances share no sequence");
    }
  }

  /** Reads a model. The file's name appears only in error messages. */
  public static Model parse(String fileName, String yaml) throws ModelException {
    return parse(fileName, yaml, KpiEdits.NONE);
  }

  /** Reads a model together with the KPIs that were edited outside it. */
  public static Model parse(String fileName, String yaml, KpiEdits edits) throws ModelException {
    return parse(fileName, yaml, edits, Diagrams.NONE);
  }

  /** Reads a whole model version: its file, its edited KPIs and its diagrams. */
  public static Model parse(String fileName, String yaml, KpiEdits edits, Diagrams diagrams)
      throws ModelException {
    try {
      Yaml model = Yaml.parse(yaml);
      model.withKeys(
          "process",
          "title",
          "zone",
          "sources",
          "order",
          "standoff",
          "gapTimeout",
          "batch",
          "retention",
          "links",
          "fields",
          "events",
          "end",
          "reopen",
          "endAfter",
          "metrics",
          "counters",
          "stopwatches",
          "calendar",
          "diagram",
          "triggers",
          "monitors",
          "kpis");

      return new Model(name(model.require("process")), model, edits, sourcesOf(model), diagrams);
    } catch (YamlException e) {
      throw new ModelException(fileName, e);
    }
  }

  /** The model of a process that has none: its instances have only the built-in values. */
  public static Model none(String process) {
    return none(process, Diagrams.NONE);
  }

  /** The model of a process that has diagrams and no YAML. */
  public static Model none(String process, Diagrams diagrams) {
    return new Model(process, Yaml.parse(""), KpiEdits.NONE, List.of(), diagrams);
  }

  /**
   * Stands in for a model that does not compile. It has only that model's sources, where those can
   * be read, so that their events still reach the process.
   */
  public static Model standIn(String process, String yaml) {
    try {
      return new Model(
          process, Yaml.parse(""), KpiEdits.NONE, sourcesOf(Yaml.parse(yaml)), Diagrams.NONE);
    } catch (YamlException e) {
      return none(process);
    }
  }

  private static Set<String> hiddenAmong(Yaml... sections) {
    return Stream.of(sections)
        .flatMap(section -> section.entries("KPIs").stream())
        .filter(kpi -> kpi.value().has("hidden") && kpi.value().get("hidden").flag())
        .map(kpi -> kpi.key().text("a name").strip())
        .collect(toSet());
  }

  private static List<String> sourcesOf(Yaml model) {
    return model.get("sources").items().stream().map(Model::name).distinct().toList();
  }

  private static String name(Yaml value) {
    return value.as(
        "a name of at most " + MAX_NAME_BYTES + " bytes",
        text -> text.getBytes(UTF_8).length <= MAX_NAME_BYTES ? text : null);
  }

  private static ZoneId zone(Yaml value) {
    String what = "a time zone such as Europe/Berlin or UTC";
    try {
      return ZoneId.of(value.text(what).strip());
    } catch (DateTimeException e) {
      throw value.expected(what);
    }
  }

  private static int size(Yaml value) {
    return value.as(
        "a whole number from 1 to " + MAX_BATCH_SIZE,
        text -> {
          Integer size = Ints.tryParse(text);
          return size != null && size >= 1 && size <= MAX_BATCH_SIZE ? size : null;
        });
  }

  private static Duration duration(Yaml mapping, String key, Duration otherwise) {
    if (!mapping.has(key)) {
      return otherwise;
    }
    Yaml value = mapping.get(key);
    BigDecimal seconds = ClockDuration.seconds(value, "100ms, 30s or 2 hours");
    if (seconds.compareTo(BigDecimal.valueOf(MAX_WAIT.toSeconds())) > 0) {
      throw value.expected("at most " + MAX_WAIT.toDays() + " days");
    }
    return Duration.ofNanos(seconds.movePointRight(9).longValue());
  }

  public String process() {
    return process;
  }

  public String title() {
    return title;
  }

  public ZoneId zone() {
    return zone;
  }

  /** The sources whose events belong to this process when they name none. */
  public List<String> sources() {
    return sources;
  }

  public @Nullable WorkingCalendar calendar() {
    return calendar;
  }

  public Order order() {
    return order;
  }

  /** How long to hold events so that stragglers can be sorted in. */
  public Duration standoff() {
    return standoff;
  }

  /** How long {@link Order#SEQUENCE} waits for a missing number. */
  public Duration gapTimeout() {
    return gapTimeout;
  }

  /** Whether it has {@code end} or {@code endAfter}. */
  public boolean hasEnd() {
    return hasEnd;
  }

  public Retention retention() {
    return retention;
  }

  public int batchSize() {
    return batchSize;
  }

  public Duration batchAge() {
    return batchAge;
  }

  public Duration batchQuiet() {
    return batchQuiet;
  }

  /** In the order written. */
  public List<Kpi> kpis() {
    return rules.kpis();
  }

  /** The {@link StandardKpis} where its file has no KPIs, and otherwise none. */
  public List<Kpi> standardKpis() {
    return standardKpis;
  }

  /** Its standard KPIs, and then its own. */
  public List<Kpi> allKpis() {
    return Stream.concat(standardKpis.stream(), kpis().stream()).toList();
  }

  /** Whether a KPI is kept off the dashboard and the overview. */
  public boolean hides(Kpi kpi) {
    return hiddenKpis.contains(kpi.name());
  }

  /** One of its own or of its standard KPIs. */
  public Optional<Kpi> kpi(String name) {
    return vocabulary.kpi(name);
  }

  /** Whether a KPI is written in its file, and not added by an edit. */
  public boolean declaresKpi(String name) {
    return declaredKpis.has(name);
  }

  /** What a KPI is made of, if it was kept from Explore. */
  public Optional<Exploration> exploration(String kpi) {
    return Optional.ofNullable(rules.exploration(kpi));
  }

  /** In the order written. */
  public List<TriggerTerms> triggers() {
    return rules.triggers();
  }

  public boolean hasStepKpis() {
    return rules.hasStepKpis();
  }

  public DrillDown drillDown(Kpi kpi) {
    return rules.drillDown(kpi);
  }

  public Placement placement(Measure measure) {
    AdHoc adHoc = measure.adHoc();
    if (adHoc == null) {
      return rules.placement(measure);
    }
    return adHoc.shares() == null ? Placement.STARTED : rules.placement(adHoc.shares());
  }

  /** The entries of {@link InstanceValues#values}, in their order. */
  public List<Column> columns() {
    return columns;
  }

  /** Whether it has a value of a name, which then hides a built-in one. */
  public boolean declares(String value) {
    return rules.declares(value);
  }

  /**
   * Whether pages offer a value. Some are always absent without a diagram, or without a trigger.
   */
  public boolean offers(String value) {
    boolean ofDeadlines =
        value.equals(Vocabulary.TIME_LEFT.name()) || value.equals(Vocabulary.RISK.name());
    return declares(value)
        || (ofDeadlines
            ? !triggers().isEmpty()
            : conformance.isOn() || !Vocabulary.OF_CONFORMANCE.contains(value));
  }

  /** What a condition on instances can name: the built-in values, and then its columns. */
  public Map<String, Column> filterable() {
    return rules.filterable(false);
  }

  /** What a filter, a breakdown or a measure can name. */
  public Vocabulary vocabulary() {
    return vocabulary;
  }

  public ModelLinks links() {
    return links;
  }

  public Diagrams diagrams() {
    return diagrams;
  }

  public Conformance conformance() {
    return conformance;
  }

  public Lineage lineage() {
    return lineage;
  }

  /** What a condition on steps can name. */
  public Map<String, Column> filterableInSteps() {
    return rules.filterable(true);
  }

  /**
   * Notes and warnings on its expressions, triggers and monitors. Their places have no file's name.
   */
  public List<Remark> remarks() {
    return rules.remarks();
  }

  /** The channels that its triggers send to. */
  public Set<String> channels() {
    return rules.channels();
  }

  /** Whether it has monitors that send. Their channels are not known ahead. */
  public boolean sendsFromMonitors() {
    return rules.sendsFromMonitors();
  }

  /** The custom listeners of its triggers and monitors. */
  public List<ListenerClass> listenerClasses() {
    return rules.listenerClasses();
  }

  /**
   * Its events as EPL, in a package named after the process. A library that holds this lets
   * monitors listen on the process's channel without declaring the types themselves.
   */
  public String eventDeclarations() {
    StringBuilder source = new StringBuilder("package #" + packageName() + ";\n");
    for (EventType type : rules.eventTypes()) {
      if (Type.named(type.name()) == null) {
        source.append("@Process event #%s {".formatted(type.name()));
        for (EventType.Field field : type.fields()) {
          source.append(" %s #%s;".formatted(field.type(), field.name()));
        }
        source.append(" }\n");
      }
    }
    return source.toString();
  }

  private String packageName() {
    return process.replaceAll("[^\\p{L}\\p{Nd}]", "_").replaceFirst("^(?=\\p{Nd})", "_");
  }

  /**
   * One of the process's events as the input for its channel, or null if it fits no declared type.
   */
  public Input.@Nullable Arrival arrival(Event event, Instant time, Arrivals arrivals) {
    return arrivals.ofProcess(
        event,
        time,
        packageName(),
        rules.typed(requireNonNullElse(event.subject(), ""), event, time));
  }

  /** An instance before its first event. */
  public InstanceValues start(String instance) {
    return InstanceValues.start(rules, instance);
  }

  /** An instance as {@link InstanceValues#write} stored it under this model. */
  public InstanceValues resume(String instance, StateReader in) {
    return InstanceValues.read(rules, instance, in);
  }
}
