package dev.procession.engine.conformance;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.base.Suppliers;
import dev.procession.api.Event;
import dev.procession.engine.event.DefinitionEvent;
import dev.procession.engine.map.StepPhase;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Says, event by event, whether an instance keeps to its diagram. That is a function of its events
 * alone. Any thread may call it.
 */
public final class Conformance {
  private static final ObjectMapper JSON = new ObjectMapper();

  private final List<Diagram> diagrams;
  private final List<Supplier<DiagramCheck>> checks = new ArrayList<>();
  private final Map<String, Integer> byDefinition = new HashMap<>();
  private final boolean uploaded;

  /** Compiles each diagram only once an instance needs it. */
  public Conformance(Diagrams all, ActivityNames names) {
    diagrams = all.inForce();
    uploaded = all.uploaded() != null;
    for (Diagram diagram : diagrams) {
      byDefinition.put(diagram.definition(), checks.size());
      checks.add(Suppliers.memoize(() -> new DiagramCheck(diagram, names)));
    }
  }

  /** Whether there is a diagram at all. */
  public boolean isOn() {
    return !diagrams.isEmpty();
  }

  /** Those in force. */
  public List<Diagram> diagrams() {
    return diagrams;
  }

  /** Takes one of the diagrams in force. */
  public DiagramCheck check(Diagram diagram) {
    return check(diagrams.indexOf(diagram));
  }

  DiagramCheck check(int index) {
    return checks.get(index).get();
  }

  /**
   * The state after an event. There must be a diagram.
   *
   * @param before null at the first event
   * @param own false for an event that comes by a link
   */
  public ConformanceState after(@Nullable ConformanceState before, Event event, boolean own) {
    int index =
        diagramOf(
            before, own && !uploaded ? event.extensions().get(DefinitionEvent.ATTRIBUTE) : null);
    if (index < 0) {
      return ConformanceState.UNCHECKED;
    }
    DiagramCheck check = check(index);
    Reachable reachable = before == null ? check.game.start() : before.reachable();
    boolean cancelled = isCancelled(event);
    StepLabel step =
        StepPhase.of(event).finishes() && !cancelled ? labelOf(index, event, own) : null;
    if (step != null && !step.isUnchecked()) {
      reachable = step.isUnknown() ? Reachable.NONE : check.game.after(reachable, step);
    }
    return new ConformanceState(
        index, reachable, (before != null && before.cancelled()) || (cancelled && event.ends()));
  }

  /** An instance that was moved to another definition has followed two, and is held to neither. */
  private int diagramOf(@Nullable ConformanceState before, @Nullable Object definition) {
    if (definition == null) {
      return before == null ? diagrams.size() - 1 : before.diagram();
    }
    int named = byDefinition.getOrDefault(definition.toString(), -1);
    return before == null || before.diagram() == named ? named : -1;
  }

  /** An engine's definition knows nothing of the processes that a model links to. */
  @Nullable StepLabel labelOf(int diagram, Event event, boolean own) {
    return own || uploaded ? check(diagram).labels.of(event.type(), event.activityOrType()) : null;
  }

  /**
   * Null where that is not known: without a diagram, past a search's bound, or at the end of a
   * diagram that has none.
   */
  public @Nullable Boolean conforms(@Nullable ConformanceState state, boolean completed) {
    if (state == null || state.diagram() < 0) {
      return null;
    }
    Reachable reachable = state.reachable();
    if (completed && !state.cancelled() && !reachable.markings().isEmpty()) {
      DiagramCheck check = check(state.diagram());
      reachable = check.hasRun() ? check.game.atEnd(reachable) : Reachable.UNKNOWN;
    }
    return reachable.known() ? !reachable.markings().isEmpty() : null;
  }

  /**
   * Whether it has {@code bpmn.cancelled}, as the engines' events do. Most are not parsed for that.
   */
  static boolean isCancelled(Event event) {
    String data = event.data();
    if (data == null || !data.contains("\"cancelled\"") || !data.contains("true")) {
      return false;
    }
    try {
      return JSON.readTree(data).path("bpmn").path("cancelled").asBoolean();
    } catch (JsonProcessingException notJson) {
      return false;
    }
  }

  /** What whoever has deployed an uploaded diagram should mend, in it or in the model's names. */
  public List<String> deploymentWarnings() {
    if (!uploaded) {
      return List.of();
    }
    List<String> warnings = new ArrayList<>(check(0).flaws());
    check(0)
        .missingElements()
        .forEach(
            (activity, element) ->
                warnings.add(
                    "The model maps '%s' to '%s', which the diagram does not have."
                        .formatted(activity, element)));
    return warnings;
  }
}
