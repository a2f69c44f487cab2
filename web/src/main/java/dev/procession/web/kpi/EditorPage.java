package dev.procession.web.kpi;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Strings;
import dev.procession.ejb.catalog.Generation;
import dev.procession.ejb.catalog.KpiEditor;
import dev.procession.ejb.store.RefusedChangeException;
import dev.procession.ejb.user.Role;
import dev.procession.engine.field.Column;
import dev.procession.engine.field.Mismatch;
import dev.procession.engine.kpi.Goal;
import dev.procession.engine.kpi.Kpi;
import dev.procession.engine.kpi.StandardKpis;
import dev.procession.engine.model.KpiEdits;
import dev.procession.engine.model.Model;
import dev.procession.engine.model.filter.Condition;
import dev.procession.engine.wording.Scale;
import dev.procession.web.http.JsonFields;
import dev.procession.web.http.Parameters;
import dev.procession.web.http.Refusal;
import dev.procession.web.http.ShownGenerations;
import dev.procession.web.page.Html;
import jakarta.annotation.security.RolesAllowed;
import jakarta.inject.Inject;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The form that adds a KPI or changes a goal. {@code editor.js} posts the form here to be read, and
 * sends the resulting edit to the API.
 */
@Path("processes/{process}/editor")
@Produces(Html.MEDIA_TYPE)
@RolesAllowed(Role.EDITOR)
public class EditorPage {
  @Inject HttpServletRequest request;
  @Inject Parameters parameters;
  @Inject ShownGenerations shown;
  @Inject KpiEditor editor;
  @Inject EditorForms forms;
  @Inject Previews previews;

  /**
   * What the template shows.
   *
   * @param name of the KPI that is being changed; null for a new one
   * @param brought the view that the editor has come from Explore with
   */
  public record View(
      Model model, List<KpiEditor.Edit> edits, @Nullable String name, @Nullable KeptView brought) {
    /** Whether the model's file defines the KPI, so that only its goal can be changed. */
    public boolean isDeclared() {
      return name != null && model.declaresKpi(name);
    }

    /**
     * Whether it is one of the standard charts, of which the goal and the period can be changed.
     */
    public boolean isStandard() {
      return name != null && StandardKpis.has(name);
    }

    boolean isEditable() {
      return isDeclared() || edit() != null || (isStandard() && kpi() != null);
    }

    public boolean isHidden() {
      Kpi kpi = kpi();
      return kpi == null ? stored("hidden").equals("true") : model.hides(kpi);
    }

    public List<Kpi> hiddenKpis() {
      return model.allKpis().stream().filter(model::hides).toList();
    }

    public KpiEditor.@Nullable Edit edit() {
      return edits.stream().filter(edit -> edit.name().equals(name)).findFirst().orElse(null);
    }

    /** For {@code data-version}. */
    public String version() {
      KpiEditor.Edit edit = edit();
      return edit == null ? "none" : edit.version();
    }

    public @Nullable Kpi kpi() {
      return name == null ? null : model.kpi(name).orElse(null);
    }

    /** The view that the KPI is made of, or is to be made of, if it comes from Explore. */
    public @Nullable KeptView kept() {
      KpiEditor.Edit edit = edit();
      if (brought != null || edit == null || isDeclared() || !edit.definition().has("explore")) {
        return brought;
      }
      return KeptView.of(model, edit.definition(), kpi());
    }

    /** The text of one of the stored edit's keys, or empty. */
    public String stored(String key) {
      KpiEditor.Edit edit = edit();
      return edit == null ? "" : edit.definition().path(key).asText("");
    }

    /** What the script starts from. */
    public InitialState start() {
      KpiEditor.Edit edit = edit();
      return new InitialState(
          name,
          Stream.concat(
                  model.kpis().stream().map(Kpi::name), edits.stream().map(KpiEditor.Edit::name))
              .toList(),
          edit == null ? null : edit.definition(),
          isDeclared(),
          before());
    }

    /** An edit has its goal even while it is not in force. */
    public GoalForm.Before before() {
      Kpi kpi = kpi();
      KpiEditor.Edit edit = edit();
      if (kpi != null && (edit == null || edit.misfit() == null)) {
        // Of the standard charts, only the volume is better when it is higher.
        if (isStandard() && !kpi.goal().isSet() && !kpi.name().equals(StandardKpis.VOLUME.name())) {
          return new GoalForm.Before(
              JsonNodeFactory.instance.objectNode().put("better", "lower"), Scale.of(kpi));
        }
        return GoalForm.Before.of(kpi.goal(), Scale.of(kpi));
      }
      return new GoalForm.Before(
          edit == null ? firstGoal() : KpiEdits.goalOf(edit.definition()), null);
    }

    /** A view of a KPI takes that one's better side. Its target may not suit the view's filter. */
    private ObjectNode firstGoal() {
      ObjectNode keys = JsonNodeFactory.instance.objectNode();
      boolean lower =
          brought != null
              && model
                  .kpi(brought.view().measure())
                  .filter(kpi -> kpi.goal().better() == Goal.Better.LOWER)
                  .isPresent();
      return lower ? keys.put("better", "lower") : keys;
    }
  }

  /** The KPI as it stands, and the names that a new one must not take. */
  public record InitialState(
      @Nullable String name,
      List<String> taken,
      @Nullable JsonNode definition,
      boolean declared,
      GoalForm.Before before) {}

  /**
   * What comes of the form: an edit, or a problem with the name of its control.
   *
   * @param version of the edit that is stored under this name at present
   */
  public record CheckResult(
      @Nullable JsonNode edit,
      @Nullable String problem,
      @Nullable String control,
      String version) {}

  @GET
  public Html show(@PathParam("process") String process) {
    Generation generation = shown.generation(process);
    String explored = parameters.text("explore");
    KeptView brought =
        explored == null ? null : KeptView.of(generation.model(), explored, parameters.multimap());
    View view =
        new View(
            generation.model(),
            editor.list(generation.processId()),
            parameters.text("kpi"),
            brought);
    if (view.name() != null && !view.isEditable()) {
      throw Refusal.notFound("There is no KPI '" + view.name() + "' to change");
    }
    return new Html("editor", view);
  }

  @POST
  @Path("{kpi}")
  public Html preview(@PathParam("process") String process, @PathParam("kpi") String name)
      throws IOException {
    Generation generation = shown.generation(process);
    try {
      JsonNode edit = forms.read(generation.processId(), name, JsonFields.of(request).json());
      return new Html("preview", previews.of(generation, name, edit));
    } catch (FieldException | RefusedChangeException e) {
      return new Html("previewRefused", String.valueOf(e.getMessage()));
    }
  }

  @POST
  @Path("{kpi}/check")
  @Produces(MediaType.APPLICATION_JSON)
  public CheckResult check(@PathParam("process") String process, @PathParam("kpi") String name)
      throws IOException {
    Generation generation = shown.generation(process);
    int id = generation.processId();
    String version = new View(generation.model(), editor.list(id), name, null).version();
    try {
      return new CheckResult(
          forms.read(id, name, JsonFields.of(request).json()), null, null, version);
    } catch (FieldException e) {
      return new CheckResult(null, e.getMessage(), e.field.control, version);
    }
  }

  /** A condition in words, or its problem. The hyphen keeps the path apart from KPI names. */
  @GET
  @Path("read-condition")
  @Produces(MediaType.APPLICATION_JSON)
  public Map<String, String> condition(@PathParam("process") String process) {
    Model model = shown.generation(process).model();
    Map<String, Column> columns =
        "steps".equals(parameters.text("over")) ? model.filterableInSteps() : model.filterable();
    String text = Strings.nullToEmpty(parameters.exact("where"));
    try {
      return Map.of("words", Condition.read(text, columns, model.zone()).words());
    } catch (Mismatch e) {
      return Map.of("problem", EditorField.CONDITION.label + ": " + e.reason());
    }
  }
}
