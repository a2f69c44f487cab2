package dev.procession.web.kpi;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.procession.ejb.catalog.KpiEditor;
import dev.procession.ejb.store.RefusedChangeException;
import dev.procession.engine.field.TimeBasis;
import dev.procession.engine.wording.Scale;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Map;

/** Turns what the editor's form holds into an edit for the API, or says which field is wrong. */
@Dependent
class EditorForms {
  /** The keys that a definition can do without, and the fields that they come from. */
  private static final List<Map.Entry<String, EditorField>> OPTIONAL =
      List.of(
          Map.entry("at", EditorField.AT),
          Map.entry("by", EditorField.BY),
          Map.entry("where", EditorField.EXPRESSION),
          Map.entry("filter", EditorField.CONDITION));

  private final KpiEditor editor;

  @Inject
  EditorForms(KpiEditor editor) {
    this.editor = editor;
  }

  /**
   * Reads a form.
   *
   * @param form the {@code definition} in the keys of a model, the fields of a {@link GoalForm} as
   *     they were typed, and the goal from {@code before}. With {@code keepsGoal}, the edit leaves
   *     the goal to the model.
   * @throws FieldException if a field is wrong
   */
  ObjectNode read(int processId, String name, JsonNode form) {
    ObjectNode definition = object(form.path("definition"));
    JsonNode scale = form.at("/before/scale");
    JsonNode basis = scale.path("basis");
    GoalForm.Before before =
        new GoalForm.Before(
            object(form.at("/before/keys")),
            scale.isObject()
                ? new Scale(
                    scale.path("isDuration").asBoolean(),
                    scale.path("unit").textValue(),
                    new TimeBasis(
                        basis.path("workingDay").asInt(),
                        basis.path("workingWeek").asInt(),
                        basis.path("working").asBoolean()))
                : null);
    GoalForm typed =
        new GoalForm(
            text(form, "target"), text(form, "limit"), text(form, "better"), text(form, "alert"));
    if (form.path("keepsGoal").asBoolean()) {
      return definition;
    }
    return definition.setAll(typed.keys(before, scale(processId, name, definition)));
  }

  private Scale scale(int processId, String name, ObjectNode definition) {
    try {
      return Scale.of(editor.draft(processId, name, definition).kpi());
    } catch (RefusedChangeException e) {
      throw blame(processId, name, definition, String.valueOf(e.getMessage()));
    }
  }

  /** Removes optional keys one by one, and blames the field whose removal ends the error. */
  private FieldException blame(int processId, String name, ObjectNode definition, String reason) {
    ObjectNode rest = definition.deepCopy();
    for (Map.Entry<String, EditorField> key : OPTIONAL) {
      if (rest.remove(key.getKey()) != null && !failsWith(processId, name, rest, reason)) {
        return new FieldException(key.getValue(), reason);
      }
    }
    if (definition.has("explore")) {
      return new FieldException(EditorField.EXPLORE, reason);
    }
    return new FieldException(definition.has("is") ? EditorField.FORMULA : EditorField.OF, reason);
  }

  private boolean failsWith(int processId, String name, ObjectNode definition, String reason) {
    try {
      editor.draft(processId, name, definition);
      return false;
    } catch (RefusedChangeException e) {
      return reason.equals(e.getMessage());
    }
  }

  private static ObjectNode object(JsonNode node) {
    return node instanceof ObjectNode object ? object : JsonNodeFactory.instance.objectNode();
  }

  private static String text(JsonNode form, String field) {
    return form.path(field).asText("").strip();
  }
}
