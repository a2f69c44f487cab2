package dev.procession.web.bpmn;

import dev.procession.web.map.Drawing;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a page shows on a diagram, by the ID of a flow node or a sequence flow. */
public record Overlay(Map<String, Overlay.Note> notes) {
  public static final Overlay NONE = new Overlay(Map.of());

  /**
   * What one element shows, and where it leads.
   *
   * @param style classes of bpmn.css
   * @param text a short figure, or empty
   * @param weight from 0 to 5, thickens a flow
   * @param standing a second badge: the running instances, or the extra steps beside skipped ones
   */
  public record Note(
      Drawing.Subject subject,
      String style,
      String text,
      int weight,
      Drawing.@Nullable Standing standing) {}
}
