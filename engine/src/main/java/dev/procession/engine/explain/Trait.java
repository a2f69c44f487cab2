package dev.procession.engine.explain;

import com.google.common.collect.ImmutableListMultimap;
import dev.procession.engine.kpi.Share;
import dev.procession.engine.map.MapKind;
import dev.procession.engine.map.Mark;
import dev.procession.engine.map.View;
import dev.procession.engine.model.filter.Comparison;
import dev.procession.engine.model.filter.Fields;
import dev.procession.engine.model.filter.Filter;
import dev.procession.engine.model.filter.FilterReader;
import dev.procession.engine.model.filter.Vocabulary;
import java.time.Instant;
import java.util.List;

/**
 * Something that an instance may have, such as a value or an activity.
 *
 * @param names the value or field, the resource, or the one or two activities that it is about
 * @param parameters those of the filter that chooses the instances which have it
 */
public record Trait(
    Kind kind, List<String> names, ImmutableListMultimap<String, String> parameters) {
  /** Where two traits say the same, the earlier kind says it better. */
  public enum Kind {
    VALUE,
    ACTIVITY,
    RESOURCE,
    /** That a value or a field is absent, or that it is not. */
    PRESENCE,
    /** An edge, or the first or the last activity. */
    PATH,
    /** What grows as an instance goes on: a duration, a missed deadline, or a count of events. */
    LENGTH
  }

  static Trait of(Kind kind, String name, Comparison comparison, String operand) {
    return new Trait(
        kind,
        List.of(name),
        ImmutableListMultimap.of("where", Fields.spelled(name) + comparison.symbol() + operand));
  }

  static Trait ofActivity(String name, boolean done) {
    return new Trait(
        Kind.ACTIVITY, List.of(name), ImmutableListMultimap.of(done ? "has" : "lacks", name));
  }

  static Trait ofResource(String name) {
    return new Trait(Kind.RESOURCE, List.of(name), ImmutableListMultimap.of("resource", name));
  }

  static Trait ofPath(Mark mark, View view) {
    ImmutableListMultimap.Builder<String, String> parameters = ImmutableListMultimap.builder();
    boolean edge = mark.kind() == MapKind.EDGE;
    if (edge) {
      parameters.put("activity", mark.name()).put("next", mark.target());
    } else {
      parameters.put(mark.kind() == MapKind.START ? "first" : "last", mark.name());
    }
    if (view == View.STEPS) {
      parameters.put("view", "steps");
    }
    return new Trait(
        Kind.PATH,
        edge ? List.of(mark.name(), mark.target()) : List.of(mark.name()),
        parameters.build());
  }

  /** Whether it is about the way through the map. */
  boolean isOnMap() {
    return kind == Kind.ACTIVITY || kind == Kind.PATH;
  }

  /** Whether it is about a value or a field. */
  public boolean isOfValue() {
    return !isOnMap() && kind != Kind.RESOURCE;
  }

  /** Its filter. Empty for a member that no condition can spell, such as a blank one. */
  public Filter filter(Vocabulary vocabulary) {
    return FilterReader.read(vocabulary, parameters, Instant.EPOCH).filter();
  }

  /** Such as "Reassignments is at least 1". It must have a {@link #filter}. */
  public String words(Vocabulary vocabulary) {
    String words = filter(vocabulary).parts().get(0).words();
    if (kind == Kind.PRESENCE) {
      return Fields.label(names.get(0))
          + (words.endsWith(" is not " + Share.NONE) ? " has a value" : " has no value");
    }
    return isOfValue()
        ? words.replaceFirst(" is true$", " is Yes").replaceFirst(" is false$", " is No")
        : words;
  }
}
