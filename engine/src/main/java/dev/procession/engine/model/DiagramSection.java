package dev.procession.engine.model;

import static java.util.stream.Collectors.toSet;

import dev.procession.engine.conformance.ActivityNames;
import dev.procession.engine.model.yaml.Yaml;
import java.util.LinkedHashMap;
import java.util.Map;

/** Reads a model's {@code diagram}, which says what its activities are called in the diagram. */
final class DiagramSection {
  private DiagramSection() {}

  static ActivityNames read(Yaml section) {
    section.withKeys("activities", "ignore");
    Map<String, String> elements = new LinkedHashMap<>();
    for (Yaml.Entry entry :
        section.get("activities").entries("a mapping from activities to elements of the diagram")) {
      elements.put(
          entry.key().text("an activity"), entry.value().text("the name or ID of an element"));
    }
    return new ActivityNames(
        elements,
        section.get("ignore").items().stream()
            .map(each -> each.text("an activity"))
            .collect(toSet()));
  }
}
