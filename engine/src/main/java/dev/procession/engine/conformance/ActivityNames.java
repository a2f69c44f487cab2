package dev.procession.engine.conformance;

import java.util.Map;
import java.util.Set;

/**
 * What a model says about the activities of its log.
 *
 * @param elements by activity or event type, the name or ID of its element in the diagram
 * @param ignored the activities or types that are no steps of the diagram
 */
public record ActivityNames(Map<String, String> elements, Set<String> ignored) {
  public static final ActivityNames NONE = new ActivityNames(Map.of(), Set.of());
}
