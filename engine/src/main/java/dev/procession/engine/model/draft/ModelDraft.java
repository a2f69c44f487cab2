package dev.procession.engine.model.draft;

import static java.util.stream.Collectors.joining;

import dev.procession.api.Event;
import dev.procession.engine.field.ValueType;
import dev.procession.engine.model.draft.FieldSurvey.SeenField;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Takes a process's events in any order, in bounded memory, and writes a commented model that parks
 * none of them. For one thread.
 */
public final class ModelDraft {
  private static final int MAX_METRICS = 20;
  private static final int MAX_DIMENSIONS = 3;
  private static final int MAX_AVERAGES = 3;
  private static final String COMPLETES =
      "not present(event.lifecycle) or event.lifecycle.toLower() = \"complete\"";
  private static final Pattern PLAIN = Pattern.compile("(?!(?i:null)$)\\p{L}[\\p{L}\\d_.-]*");
  private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{C}\\p{Zl}\\p{Zp}]");
  private static final Pattern UNPRINTABLE_OR_ACCENT = Pattern.compile(UNPRINTABLE + "|\\p{M}");

  /** A field under its name, and the names of the events that have it. */
  private record Field(String name, SeenField seen, List<String> events) {
    String declaration() {
      String type = seen.type().word();
      return name.equals(seen.path)
          ? name + ": " + type
          : name + ": {type: " + type + ", from: " + quoted(seen.path) + "}";
    }

    String metric() {
      String setters = events.stream().map(on -> on + ": event." + name).collect(joining(", "));
      return name + ": {type: " + seen.type().word() + ", set: {" + setters + "}}";
    }

    boolean isCommon() {
      return events.contains("any");
    }
  }

  private final String process;
  private final TypeSurvey types = new TypeSurvey();
  private final FieldSurvey fields = new FieldSurvey();
  private long count;
  private boolean endsItself;
  private boolean hasStarts;
  private boolean hasResources;

  public ModelDraft(String process) {
    this.process = process;
  }

  public void add(Event event) {
    count++;
    endsItself |= event.ends();
    hasStarts |= "start".equalsIgnoreCase(event.lifecycle());
    hasResources |= event.resource() != null;
    types.add(event);
    String data = event.data();
    if (data != null) {
      fields.add(event.type(), data);
    }
  }

  /** The model for the events so far. */
  public String toYaml() {
    Namer namer = new Namer("any", "first");
    Map<String, String> events = new LinkedHashMap<>();
    types.types().forEach(type -> events.put(type, namer.name(type, "Event")));
    List<Field> all = fields(events);
    List<Field> metrics = all.stream().limit(MAX_METRICS).toList();
    List<String> declared = new ArrayList<>();
    events.entrySet().forEach(each -> declared.add(event(each, all)));
    List<String> ends = new ArrayList<>();
    for (String type : endsItself ? List.<String>of() : types.likelyEnds()) {
      String name = events.get(type);
      if (types.hasUnfinishedSteps(type)) {
        // The type alone would complete the instance as its last step starts.
        name = namer.name(name + "Completed", "Event");
        declared.add(name + ":\n    type: " + quoted(type) + "\n    if: " + COMPLETES);
      }
      ends.add(name);
    }
    return String.format(
        Locale.ROOT,
        """
        # A draft, made from %,d events. Edit it, then deploy it.
        process: %s
        # The zone in which days and months begin, such as Europe/Berlin.
        zone: UTC

        # The fields that every event may have. A value that does not fit its type parks the instance.
        fields:
        %s
        # Names for events, and the fields that only they have.
        events:
        %s
        # %s
        end: [%s]

        # Each keeps the latest value of a field. Add `keep: first` for the earliest.
        metrics:
        %s
        counters:
          eventCount: {add: [any]}

        # To time a stretch of the process, name the events that begin and end it:
        # stopwatches:
        #   waiting: {start: [first], stop: [SomeEvent]}

        kpis:
        %s""",
        count,
        quoted(process),
        lines(all.stream().filter(Field::isCommon).map(Field::declaration).toList()),
        lines(declared),
        endsItself
            ? "Events with `ends` complete an instance, so none need be named here."
            : "The events that complete an instance. A guess: those that usually come last.",
        String.join(", ", ends),
        lines(metrics.stream().map(Field::metric).toList()),
        lines(kpis(metrics, endsItself || !ends.isEmpty())));
  }

  private List<Field> fields(Map<String, String> events) {
    Namer namer =
        new Namer(
            "time",
            "type",
            "activity",
            "lifecycle",
            "resource",
            "instance",
            "started",
            "ended",
            "completed",
            "duration",
            "span",
            "eventCount");
    List<Field> all = new ArrayList<>();
    for (SeenField seen : fields.fields()) {
      boolean common = seen.isInManyTypes() || !events.keySet().containsAll(seen.eventTypes);
      List<String> on =
          common ? List.of("any") : seen.eventTypes.stream().map(events::get).toList();
      all.add(new Field(namer.name(seen.path, "data"), seen, on));
    }
    return all;
  }

  private static String event(Map.Entry<String, String> typeAndName, List<Field> fields) {
    String name = typeAndName.getValue();
    StringBuilder text = new StringBuilder(name).append(':');
    if (!name.equals(typeAndName.getKey())) {
      text.append("\n    type: ").append(quoted(typeAndName.getKey()));
    }
    List<Field> own = fields.stream().filter(field -> field.events.contains(name)).toList();
    if (!own.isEmpty()) {
      text.append("\n    fields:");
      own.forEach(field -> text.append("\n      ").append(field.declaration()));
    }
    return text.toString();
  }

  private List<String> kpis(List<Field> metrics, boolean completes) {
    String by =
        metrics.stream()
            .filter(metric -> metric.seen.isCategory())
            .limit(MAX_DIMENSIONS)
            .map(Field::name)
            .collect(joining(", ", ", by: [", "]"))
            .replace(", by: []", "");
    String stepsBy = hasResources ? "by: [activity, resource]" : "by: [activity]";
    List<String> kpis = new ArrayList<>();
    kpis.add("instances: {title: Instances, count: instances" + by + "}");
    if (completes) {
      kpis.add("open: {title: Open instances, count: open}");
      kpis.add("timeToComplete: {title: Time to complete, avg: duration, at: ended" + by + "}");
    } else {
      kpis.add("timeSoFar: {title: Time from first event to last, avg: span" + by + "}");
    }
    kpis.add("eventsEach: {title: Events per instance, avg: eventCount}");
    kpis.add("steps: {title: Steps, count: steps, " + stepsBy + "}");
    if (hasStarts) {
      kpis.add("stepTime: {title: Time per step, avg: duration, over: steps, " + stepsBy + "}");
    }
    Namer namer = new Namer();
    List<ValueType> numbers = List.of(ValueType.INTEGER, ValueType.DECIMAL, ValueType.FLOAT);
    metrics.stream()
        .filter(metric -> numbers.contains(metric.seen.type()))
        .limit(MAX_AVERAGES)
        .map(Field::name)
        .map(
            name ->
                "%s: {title: Average %s, avg: %s}"
                    .formatted(namer.name("average " + name, "kpi"), name, name))
        .forEach(kpis::add);
    return kpis;
  }

  private static String lines(List<String> entries) {
    return entries.stream().map(entry -> "  " + entry + "\n").collect(joining());
  }

  private static String quoted(String text) {
    if (PLAIN.matcher(text).matches()) {
      return text;
    }
    String escaped = text.replace("\\", "\\\\").replace("\"", "\\\"");
    // A model's file is refused if it has an accent apart from its letter.
    boolean composed = Normalizer.isNormalized(text, Normalizer.Form.NFC);
    return '"'
        + (composed ? UNPRINTABLE : UNPRINTABLE_OR_ACCENT)
            .matcher(escaped)
            .replaceAll(
                found -> String.format(Locale.ROOT, "\\\\U%08X", found.group().codePointAt(0)))
        + '"';
  }
}
