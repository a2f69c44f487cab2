package dev.procession.web.bpmn;

import dev.procession.engine.bpmn.Bounds;
import dev.procession.engine.bpmn.Point;
import java.util.List;

/**
 * One drawing of a process or a sub-process, as the template draws it. Immutable.
 *
 * @param laidOut whether the layout is ours, since the file has none that can be used
 * @param symbols from back to front
 */
public record Sheet(String title, boolean laidOut, Bounds frame, List<Symbol> symbols) {
  /**
   * One element.
   *
   * @param colour its author's, or empty
   * @param figure the centre of an overlay's text, as {@code standing} is of its second badge
   */
  public record Symbol(
      String id,
      String title,
      String classes,
      String colour,
      List<Stroke> strokes,
      Lettering name,
      Point figure,
      Point standing) {}

  public String viewBox() {
    return Stroke.format("# # # #", frame.x(), frame.y(), frame.width(), frame.height());
  }

  /** Whether it draws the element of an ID. */
  public boolean shows(String id) {
    return symbols.stream().anyMatch(symbol -> symbol.id().equals(id));
  }
}
