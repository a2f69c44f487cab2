package dev.procession.engine.model.filter;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Maps;
import com.google.common.collect.Multimaps;
import dev.procession.engine.conformance.DiagramMark;
import dev.procession.engine.field.Column;
import dev.procession.engine.field.Mismatch;
import dev.procession.engine.kpi.Interval;
import dev.procession.engine.kpi.Kpi;
import dev.procession.engine.kpi.Period;
import dev.procession.engine.map.MapKind;
import dev.procession.engine.map.Mark;
import dev.procession.engine.map.View;
import dev.procession.engine.wording.Wording;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads a filter from parameters, part by part. An empty parameter counts as missing, since that is
 * what forms send. For one use.
 */
public final class FilterReader {
  private static final int MOST_CONDITIONS = 20;
  private static final int MOST_PARTS = 50;
  private static final int MOST_MEMBERS = 500;

  private final Vocabulary vocabulary;
  private final ImmutableListMultimap<String, String> parameters;
  private final Instant now;
  private final List<Filter.Part> parts = new ArrayList<>();
  private final List<Unreadable> unreadable = new ArrayList<>();
  private View view = View.EVENTS;

  /** Some parameters that make no part, and why. */
  public record Unreadable(String reason, ImmutableListMultimap<String, String> parameters) {}

  /** The filter of the parts that could be read. */
  public record Result(Filter filter, List<Unreadable> unreadable) {
    /**
     * The filter, provided that it is whole.
     *
     * @throws Mismatch for the first part that is not
     */
    public Filter whole() {
      if (!unreadable.isEmpty()) {
        throw new Mismatch(unreadable.get(0).reason());
      }
      return filter;
    }
  }

  private record Read(Criterion criterion, String words) {}

  private FilterReader(
      Vocabulary vocabulary, ListMultimap<String, String> parameters, Instant now) {
    this.vocabulary = vocabulary;
    this.parameters =
        ImmutableListMultimap.copyOf(Multimaps.filterValues(parameters, each -> !each.isEmpty()));
    this.now = now;
  }

  /** Parameters that are no filter's are ignored. */
  public static Result read(
      Vocabulary vocabulary, ListMultimap<String, String> parameters, Instant now) {
    FilterReader reader = new FilterReader(vocabulary, parameters, now);
    reader.readValues();
    reader.readPaths();
    reader.readDiagram();
    reader.readKpiAndPeriod();
    reader.each("behind", reader::nested);
    return new Result(new Filter(reader.parts), List.copyOf(reader.unreadable));
  }

  private void readValues() {
    each(
        "search",
        text ->
            text.isBlank()
                ? null
                : new Read(new Criterion.Search(text.strip()), "ID contains " + text.strip()));
    each(
        "status",
        text -> {
          String status = oneOf("status", text, Filter.STATUSES);
          return new Read(new Criterion.HasStatus(status), Wording.label(status));
        });
    each(
        "where",
        text -> {
          if (parts.stream().filter(part -> part.criterion() instanceof Criterion.Meets).count()
              == MOST_CONDITIONS) {
            throw new Mismatch("The request is over the limit of 20 conditions");
          }
          Condition condition = vocabulary.condition(text);
          return new Read(
              new Criterion.Meets(condition.column(), condition.match()), condition.words());
        });
    Multimaps.index(parameters.get("in"), FilterReader::nameOf)
        .asMap()
        .values()
        .forEach(
            same ->
                add(
                    ImmutableListMultimap.<String, String>builder().putAll("in", same).build(),
                    () -> among(same)));
  }

  /** The name in {@code NAME=VALUE} as it is spelled, or all of it where there is no such sign. */
  private static String nameOf(String pair) {
    boolean quoted = false;
    for (int index = 0; index < pair.length(); index++) {
      quoted ^= pair.charAt(index) == '"' && pair.startsWith(Fields.PREFIX + '"');
      if (pair.charAt(index) == '=' && !quoted) {
        return pair.substring(0, index);
      }
    }
    return pair;
  }

  private static String memberOf(String pair) {
    String name = nameOf(pair);
    if (name.length() == pair.length()
        || (!name.endsWith("\"") && CharMatcher.anyOf("<>~").matchesAnyOf(name))
        || name.endsWith("!")) {
      throw Mismatch.of("a name and a value, such as region=North", pair);
    }
    return pair.substring(name.length() + 1);
  }

  private Read among(Collection<String> pairs) {
    if (pairs.size() > MOST_MEMBERS) {
      throw new Mismatch("The request is over the limit of 500 values for one name");
    }
    Map<String, Condition> members = new LinkedHashMap<>();
    pairs.forEach(pair -> members.put(memberOf(pair), vocabulary.condition(pair)));
    List<Condition> conditions = List.copyOf(members.values());
    Column column = conditions.get(0).column();
    String start = Fields.label(column.name()) + " is ";
    List<String> words =
        conditions.stream().map(each -> each.words().substring(start.length())).toList();

    return new Read(
        new Criterion.Among(
            column, ImmutableMap.copyOf(Maps.transformValues(members, Condition::match))),
        start + anyOf(words));
  }

  private static String anyOf(List<String> words) {
    int last = words.size() - 1;
    if (last > 3) {
      return String.join(", ", words.subList(0, 3)) + " or " + (last - 2) + " others";
    }
    return last == 0
        ? words.get(0)
        : String.join(", ", words.subList(0, last)) + " or " + words.get(last);
  }

  private void readPaths() {
    each(
        "view",
        text -> {
          view = View.valueOf(Ascii.toUpperCase(oneOf("view", text, List.of("events", "steps"))));
          return null;
        });
    each("has", name -> onMap(View.EVENTS, MapKind.ACTIVITY, name, "Did "));
    each(
        "lacks",
        name ->
            new Read(
                new Criterion.OnMap(View.EVENTS, Mark.of(MapKind.ACTIVITY, name), false),
                "Never did " + name));
    pairs(
        "earlier",
        "later",
        (first, second) ->
            new Read(
                new Criterion.InOrder(first, second), "Did " + first + " and later " + second));
    if (parameters.containsKey("next")) {
      pairs(
          "activity",
          "next",
          (from, to) ->
              new Read(
                  new Criterion.OnMap(view, new Mark(MapKind.EDGE, from, to), true),
                  from.equals(to)
                      ? "Did " + from + " twice in a row"
                      : "Went from " + from + " to " + to));
    } else {
      each("activity", name -> onMap(view, MapKind.ACTIVITY, name, "Did "));
    }
    each("first", name -> onMap(view, MapKind.START, name, "Began with "));
    each("last", name -> onMap(view, MapKind.END, name, "Last did "));
    each("standing", name -> onMap(view, MapKind.AT, name, "Now at "));
    each("resource", name -> new Read(new Criterion.Involves(name), "Involved " + name));
    List<String> variants = parameters.get("variant").stream().distinct().toList();
    if (!variants.isEmpty()) {
      add(
          only(List.of("variant")),
          () ->
              new Read(
                  new Criterion.OfVariant(view, variants),
                  variants.size() == 1
                      ? "One variant"
                      : "One of " + variants.size() + " variants"));
    }
  }

  private void readDiagram() {
    DiagramWords words = new DiagramWords(vocabulary.diagrams());
    each("element", id -> onDiagram(DiagramMark.ELEMENT, id, "Passed " + words.node(id)));
    each("flow", id -> onDiagram(DiagramMark.FLOW, id, "Went " + words.flow(id)));
    each("standingAt", id -> onDiagram(DiagramMark.STANDING, id, "Now at " + words.node(id)));
    each("skipped", name -> onDiagram(DiagramMark.SKIPPED, name, "Skipped " + name));
    each("extra", name -> onDiagram(DiagramMark.EXTRA, name, "Extra step " + name));
    each("definition", id -> onDiagram(DiagramMark.DEFINITION, id, words.definition(id)));
  }

  private Read onDiagram(DiagramMark kind, String name, String words) {
    if (vocabulary.diagrams().isEmpty()) {
      throw new Mismatch("'" + words + "' needs a diagram, and the process has none");
    }
    return new Read(new Criterion.OnMap(View.DIAGRAM, kind.of(name), true), words);
  }

  private static Read onMap(View view, MapKind kind, String activity, String words) {
    return new Read(new Criterion.OnMap(view, Mark.of(kind, activity), true), words + activity);
  }

  /** With a KPI, the period is that of the KPI's value. Without, the instances started in it. */
  private void readKpiAndPeriod() {
    List<Period> chosen = new ArrayList<>();
    String name = Periods.text(parameters, "kpi");
    add(
        only(Periods.PARAMETERS),
        () -> {
          Period period = Periods.read(parameters, vocabulary.zone());
          if (period == null) {
            return null;
          }
          chosen.add(period);
          return name != null || period.equals(Period.ALL)
              ? null
              : new Read(
                  new Criterion.Started(period.interval(now, vocabulary.zone())),
                  "Started: " + Periods.words(period, vocabulary.zone()));
        });
    add(
        only(List.of("kpi", "group")),
        () -> {
          if (name == null && parameters.containsKey("group")) {
            throw alone("group", "kpi");
          }
          return name == null ? null : behind(name, chosen.stream().findFirst());
        });
  }

  /** A KPI with its groups and its period as one parameter, so that a filter can name several. */
  private Read nested(String query) {
    ListMultimap<String, String> own = QueryText.read(query);
    if (Periods.text(own, "kpi") == null
        || !own.keySet().stream()
            .allMatch(
                name ->
                    name.equals("kpi")
                        || name.equals("group")
                        || Periods.PARAMETERS.contains(name))) {
      throw Mismatch.of("'behind' to hold kpi=NAME, and only its group and period", query);
    }
    Filter.Part part = read(vocabulary, own, now).whole().parts().get(0);
    return new Read(part.criterion(), part.words());
  }

  private Read behind(String name, Optional<Period> chosen) {
    Kpi kpi = vocabulary.kpi(name).orElseThrow(() -> Mismatch.of("a KPI of this process", name));
    Interval interval = chosen.orElse(kpi.period()).interval(now, vocabulary.zone());
    StringJoiner words = new StringJoiner(" · ");
    // A part of a KPI that was kept from Explore has that one's filter, which its title lacks.
    vocabulary
        .kpi(Exploration.ownerOf(name))
        .filter(owner -> !owner.equals(kpi))
        .ifPresent(owner -> words.add(owner.title()));
    words.add(kpi.title());
    if (!interval.equals(Interval.ALL)) {
      words.add(Periods.words(interval, vocabulary.zone()));
    }
    Map<String, String> members = new LinkedHashMap<>();
    for (String pair : parameters.get("group")) {
      String member = memberOf(pair);
      String dimension = nameOf(pair);
      if (!kpi.definition().dimensions().contains(dimension)) {
        String plain =
            Fields.isField(dimension) ? vocabulary.condition(pair).column().name() : dimension;
        vocabulary.checkDimension(kpi, plain);
        dimension = vocabulary.condition(pair).column().name();
      }
      if (members.put(dimension, member) != null) {
        throw Mismatch.of("one group of each dimension", pair);
      }
      words.add(Fields.label(dimension) + ": " + member);
    }
    return new Read(new Criterion.Behind(kpi, interval, members), words.toString());
  }

  private void each(String name, Function<String, @Nullable Read> reader) {
    for (String value : new LinkedHashSet<>(parameters.get(name))) {
      add(ImmutableListMultimap.of(name, value), () -> reader.apply(value));
    }
  }

  /** The first of one name goes with the first of the other, and so on. */
  private void pairs(String one, String other, BiFunction<String, String, Read> reader) {
    List<String> firsts = parameters.get(one);
    List<String> seconds = parameters.get(other);
    if (firsts.size() != seconds.size()) {
      Mismatch alone = firsts.size() > seconds.size() ? alone(one, other) : alone(other, one);
      unreadable.add(new Unreadable(alone.reason(), only(List.of(one, other))));
      return;
    }
    for (int index = 0; index < firsts.size(); index++) {
      String first = firsts.get(index);
      String second = seconds.get(index);
      add(ImmutableListMultimap.of(one, first, other, second), () -> reader.apply(first, second));
    }
  }

  private void add(ImmutableListMultimap<String, String> source, Supplier<@Nullable Read> reader) {
    try {
      Read read = reader.get();
      if (read != null) {
        if (parts.size() == MOST_PARTS) {
          throw new Mismatch("The filter is over the limit of 50 parts");
        }
        parts.add(new Filter.Part(read.criterion(), read.words(), source));
      }
    } catch (Mismatch e) {
      unreadable.add(new Unreadable(e.reason(), source));
    }
  }

  private ImmutableListMultimap<String, String> only(List<String> names) {
    return ImmutableListMultimap.copyOf(Multimaps.filterKeys(parameters, names::contains));
  }

  /** Without the needed parameter, the other would silently filter nothing. */
  private static Mismatch alone(String name, String needed) {
    return new Mismatch(
        "Expected '%s' only together with '%s', but found it alone".formatted(name, needed));
  }

  private static String oneOf(String name, String text, List<String> words) {
    String word = Ascii.toLowerCase(text.strip());
    if (!words.contains(word)) {
      throw Mismatch.of("'%s' to be one of %s".formatted(name, String.join(", ", words)), text);
    }
    return word;
  }
}
