package dev.procession.ejb.delivery.view;

import com.google.common.base.Ascii;
import dev.procession.engine.field.Mismatch;

/**
 * One thing that a view shows.
 *
 * @param text for a tile, its KPI's name. Otherwise the query of the page that it was taken from.
 */
public record ViewPart(Kind kind, String text) {
  /** A tile of the dashboard, a table of Explore, or the first rows of a list of instances. */
  public enum Kind {
    TILE,
    TABLE,
    LIST
  }

  /** Reads what {@link #spelled} gives. */
  public static ViewPart of(String spelled) {
    for (Kind kind : Kind.values()) {
      if (spelled.startsWith(prefix(kind))) {
        return new ViewPart(kind, spelled.substring(prefix(kind).length()));
      }
    }
    throw Mismatch.of("a part that begins with tile:, table: or list:", spelled);
  }

  /** Such as {@code tile:revenue}, as it is stored and as the API has it. */
  public String spelled() {
    return prefix(kind) + text;
  }

  private static String prefix(Kind kind) {
    return Ascii.toLowerCase(kind.name()) + ":";
  }
}
