package dev.procession.web.bpmn;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.procession.engine.bpmn.Bounds;
import dev.procession.engine.bpmn.Point;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * A name in lines, and its place. The type is Arial or one of the same widths, since that is what
 * modelling tools leave room for.
 *
 * @param box what the lines cover before they are turned
 * @param turned whether it reads upwards
 */
public record Lettering(List<String> lines, double size, Bounds box, boolean left, boolean turned) {
  static final Lettering NONE = new Lettering(List.of(), 0, new Bounds(0, 0, 0, 0), false, false);

  private static final double LEADING = 1.17;
  private static final double SMALLEST = 8;
  private static final int LONGEST = 1000;

  /** Of the characters from the space to the tilde, in hundredths of the size. */
  private static final int[] WIDTHS = {
    28, 28, 36, 56, 56, 89, 67, 19, 33, 33, 39, 58, 28, 33, 28, 28, 56, 56, 56, 56, 56, 56, 56, 56,
    56, 56, 28, 28, 58, 58, 58, 56, 102, 67, 67, 72, 72, 67, 61, 78, 72, 28, 50, 67, 56, 83, 72, 78,
    67, 78, 72, 67, 61, 72, 67, 94, 67, 67, 61, 28, 28, 28, 47, 56, 33, 56, 56, 50, 56, 56, 28, 56,
    56, 22, 22, 50, 22, 83, 56, 56, 56, 56, 33, 50, 28, 56, 50, 72, 50, 50, 50, 33, 26, 33, 58
  };

  /** After a space, a separator or an ideograph. */
  private static final Splitter WORDS =
      Splitter.on(Pattern.compile("(?<=[ _/\\p{IsHan}-])(?=[^ ])"));

  private static final Pattern LETTER = Pattern.compile("\\P{M}\\p{M}{0,8}");

  /** In the middle of a room, in smaller type if need be, and at last cut short. */
  static Lettering fitted(String name, Bounds room, double largest) {
    List<String> lines = List.of();
    double size = largest;
    for (; size >= SMALLEST; size -= 0.5) {
      lines = wrap(name, room.width() / size);
      boolean wordsFit = longestWord(name) * size <= room.width();
      if (lines.size() * size * LEADING <= room.height() && (wordsFit || size <= 9)) {
        return of(lines, size, room.centre());
      }
    }
    int most = Math.max(1, (int) (room.height() / SMALLEST / LEADING));
    if (lines.size() > most) {
      lines = new ArrayList<>(lines.subList(0, most));
      lines.set(most - 1, wrap(lines.get(most - 1), room.width() / SMALLEST - 1).get(0) + "…");
    }
    return of(lines, SMALLEST, room.centre());
  }

  /** In as many lines as it needs, around the origin. A long word may exceed the width. */
  static Lettering wrapped(String name, double width, double size) {
    double ems = Math.max(width / size, Math.min(16, longestWord(name)) + 0.01);
    return of(wrap(name, ems), size, new Point(0, 0));
  }

  /** A name that stands beside its element, where the file gives it no room. */
  static Lettering beside(String name) {
    return wrapped(name, name.length() > 60 ? 160 : 90, 11);
  }

  /** The width of an overlay's badge. */
  public static long badgeWidth(String text) {
    return Math.round(ems(text) * 11.5) + 9;
  }

  static String shortened(String name) {
    return name.length() <= LONGEST ? name : name.substring(0, LONGEST) + "…";
  }

  Lettering at(Point centre) {
    return new Lettering(
        lines, size, Bounds.around(centre, box.width(), box.height()), left, turned);
  }

  Lettering from(Point corner) {
    return new Lettering(
        lines, size, new Bounds(corner.x(), corner.y(), box.width(), box.height()), true, false);
  }

  Lettering narrower() {
    return wrapped(String.join("\n", lines), box.width() * 0.6, Math.min(10, size));
  }

  Lettering upwards() {
    return new Lettering(lines, size, box, left, true);
  }

  Bounds covered() {
    return turned
        ? Bounds.around(box.centre(), /* width= */ box.height(), /* height= */ box.width())
        : box;
  }

  public String transform() {
    Point origin = box.at(left ? 0 : 0.5, 0.5);
    return Stroke.format(
        turned ? "translate(# #) rotate(-90)" : "translate(# #)", origin.x(), origin.y());
  }

  public String baseline(int line) {
    return Stroke.format("#", (line * LEADING + 0.93) * size - box.height() / 2);
  }

  private static Lettering of(List<String> lines, double size, Point centre) {
    double width = size * lines.stream().mapToDouble(Lettering::ems).max().orElse(0);
    return new Lettering(
        lines, size, Bounds.around(centre, width, lines.size() * size * LEADING), false, false);
  }

  private static List<String> paragraphs(String name) {
    return shortened(name)
        .lines()
        .map(line -> CharMatcher.whitespace().trimAndCollapseFrom(line, ' '))
        .filter(line -> !line.isEmpty())
        .toList();
  }

  private static double longestWord(String name) {
    return paragraphs(name).stream()
        .flatMap(WORDS::splitToStream)
        .mapToDouble(word -> ems(word.strip()))
        .max()
        .orElse(0);
  }

  private static List<String> wrap(String name, double ems) {
    List<String> lines = new ArrayList<>();
    for (String paragraph : paragraphs(name)) {
      StringBuilder line = new StringBuilder();
      double used = 0;
      for (String word : WORDS.split(paragraph)) {
        List<String> pieces =
            ems(word.strip()) <= ems
                ? List.of(word)
                : LETTER.matcher(word).results().map(letter -> letter.group()).toList();
        for (String piece : pieces) {
          if (used > 0 && !piece.isBlank() && used + ems(piece.strip()) > ems) {
            lines.add(line.toString().strip());
            line.setLength(0);
            used = 0;
          }
          line.append(piece);
          used += ems(piece);
        }
      }
      lines.add(line.toString().strip());
    }
    return lines;
  }

  private static double ems(String text) {
    int hundredths = 0;
    String letters = Normalizer.normalize(text, Normalizer.Form.NFD);
    for (int index = 0; index < letters.length(); index++) {
      char letter = letters.charAt(index);
      if (letter >= ' ' && letter <= '~') {
        hundredths += WIDTHS[letter - ' '];
      } else if (Character.getType(letter) != Character.NON_SPACING_MARK) {
        boolean wide = letter >= 0x2000 && !Character.isSurrogate(letter);
        hundredths += wide ? 100 : Character.isUpperCase(letter) ? 76 : 62;
      }
    }
    return hundredths / 100.0;
  }
}
