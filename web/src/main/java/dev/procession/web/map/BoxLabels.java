package dev.procession.web.map;

import com.google.common.base.Splitter;
import com.google.common.collect.Maps;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Breaks the names of activities into lines that fit a box. A name that is too long keeps the words
 * that tell it from the others, and as much of its beginning as fits: "Send the letter about … to
 * party 3".
 */
final class BoxLabels {
  static final int FONT_SIZE = 13;
  static final int LINE_WIDTH = Layouts.BOX_WIDTH - 12;
  static final int MOST_LINES = 4;

  private static final String GAP = "… ";

  /** After a space or a separator, and inside camelCase. */
  private static final Splitter WORDS =
      Splitter.on(Pattern.compile("(?<=[ _/.:-])(?=[^ ])|(?<=\\p{Ll})(?=\\p{Lu})"));

  private static final Pattern LETTER = Pattern.compile("\\X");

  private BoxLabels() {}

  /** The lines of each name. */
  static Map<String, List<String>> of(List<String> names) {
    Map<String, List<String>> words = Maps.toMap(names, BoxLabels::words);
    return Maps.toMap(names, name -> fitted(words(name), words.values()));
  }

  /** The server does not know the reader's font, so this is the width in one of the widest. */
  static double width(String text) {
    return FONT_SIZE * text.codePoints().mapToDouble(BoxLabels::ems).sum();
  }

  private static double ems(int letter) {
    if (" iljI.,:;'|/".indexOf(letter) >= 0) {
      return 0.33;
    } else if ("frt()[]!-".indexOf(letter) >= 0) {
      return 0.42;
    } else if ("mwMW@%&#+<=>~^жмфшщыюЖМФШЩЫЮÆŒæœ".indexOf(letter) >= 0) {
      return 1.05;
    } else if (letter >= 0x2000) {
      return Character.isBmpCodePoint(letter) ? 1.05 : 1.3;
    }
    return Character.isUpperCase(letter) ? 0.78 : 0.64;
  }

  /** A word that is wider than a line comes in pieces of half a line. */
  private static List<String> words(String name) {
    List<String> words = new ArrayList<>();
    for (String word : WORDS.split(name)) {
      if (width(word.strip()) <= LINE_WIDTH) {
        words.add(word);
      } else {
        words.addAll(
            joined(
                LETTER.matcher(word).results().map(letter -> letter.group()).toList(),
                LINE_WIDTH / 2));
      }
    }
    return words;
  }

  private static List<String> fitted(List<String> words, Iterable<List<String>> others) {
    List<String> whole = lines(words);
    if (whole.size() <= MOST_LINES) {
      return whole;
    }
    Set<Integer> wanted = new LinkedHashSet<>(List.of(0));
    for (List<String> other : others) {
      IntStream.range(0, words.size())
          .filter(index -> index >= other.size() || !other.get(index).equals(words.get(index)))
          .findFirst()
          .ifPresent(wanted::add);
    }
    IntStream.range(0, words.size()).forEach(wanted::add);
    NavigableSet<Integer> kept = new TreeSet<>();
    for (int index : wanted) {
      kept.add(index);
      if (lines(only(words, kept)).size() > MOST_LINES) {
        kept.remove(index);
        break;
      }
    }
    return lines(only(words, kept));
  }

  private static List<String> only(List<String> words, NavigableSet<Integer> kept) {
    List<String> some = new ArrayList<>();
    for (int index : kept) {
      some.add(words.get(index));
      if (index + 1 < words.size() && !kept.contains(index + 1)) {
        some.add(GAP);
      }
    }
    return some;
  }

  private static List<String> lines(List<String> words) {
    return joined(words, LINE_WIDTH).stream().map(String::strip).toList();
  }

  private static List<String> joined(List<String> parts, int width) {
    List<String> rows = new ArrayList<>();
    String row = "";
    for (String part : parts) {
      if (!row.isEmpty() && width((row + part).strip()) > width) {
        rows.add(row);
        row = "";
      }
      row = row.concat(part);
    }
    rows.add(row);
    return rows;
  }
}
