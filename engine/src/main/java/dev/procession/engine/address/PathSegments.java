package dev.procession.engine.address;

import com.google.common.escape.Escaper;
import com.google.common.net.PercentEscaper;
import java.util.regex.Pattern;

/**
 * Names as parts of a path. Browsers and proxies read {@code .} and {@code ..} as steps through
 * folders, even as {@code %2E}, so these two are spelled {@code ;.} and {@code ;..}. No other name
 * is spelled so, since a semicolon in a name is always escaped.
 */
public final class PathSegments {
  private static final Escaper ESCAPER = new PercentEscaper("-._~", false);
  private static final Pattern DOTS = Pattern.compile("(?<=/);(\\.\\.?)(?=/|$)");

  private PathSegments() {}

  public static String escape(String name) {
    return name.equals(".") || name.equals("..") ? ";" + name : ESCAPER.escape(name);
  }

  /** Turns the segments {@code ;.} and {@code ;..} of a received path into percent-encoded dots. */
  public static String withPlainDots(String path) {
    return DOTS.matcher(path).replaceAll(dots -> "%2E".repeat(dots.group(1).length()));
  }
}
