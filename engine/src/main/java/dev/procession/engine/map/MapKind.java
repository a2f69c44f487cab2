package dev.procession.engine.map;

import java.util.List;

/**
 * The kinds of tally that make the map.
 *
 * <p>Each has a second kind, with the prefix {@code step-}, that holds only how the view of steps
 * differs from the view of events. So a process without lifecycles has no such rows, their counts
 * may be negative, and a view is the sum, by name and target, of the rows of {@link #in}:
 *
 * <pre>
 * SELECT name, sum(count) AS instances, max(detail) FROM tally
 * WHERE generation_id = ? AND kind IN ('variant', 'step-variant')
 * GROUP BY name HAVING sum(count) > 0 ORDER BY instances DESC, name
 * </pre>
 */
public enum MapKind {
  /** How often an activity was done, and the working time where start and complete pair up. */
  ACTIVITY("activity"),
  /** How often the target followed the name, and the time between them. */
  EDGE("edge"),
  /** How often an instance began with an activity. */
  START("start"),
  /** How many instances, running ones too, have an activity as their last. */
  END("end"),
  /** How many running instances stand at an activity now. */
  AT("at"),
  /** The name is {@link MapShare#variantName}, and the detail a JSON array of activities. */
  VARIANT("variant"),
  /** Of the view of a diagram, which has no tallies. The target says what is counted. */
  DIAGRAM("diagram");

  /** The kind of the one tally that counts the instances which have a {@code start} event. */
  public static final String WITH_STARTS = "with-starts";

  private final String kind;
  private final String stepKind;

  MapKind(String kind) {
    this.kind = kind;
    this.stepKind = "step-" + kind;
  }

  /** The kind that holds the view of events. */
  public String kind() {
    return kind;
  }

  /** The kind that holds what the view of steps adds to the view of events. */
  public String stepKind() {
    return stepKind;
  }

  /** The kinds whose sum is the view. */
  public List<String> in(View view) {
    return view == View.EVENTS ? List.of(kind) : List.of(kind, stepKind);
  }
}
