package dev.procession.engine.model.yaml;

import java.util.Arrays;
import java.util.stream.IntStream;

/** A file's text, addressed in code points as the YAML parser counts them. */
final class YamlText {
  private final int[] text;
  private final int[] lineStarts;

  YamlText(String content) {
    int[] points = content.codePoints().toArray();
    text = points;
    lineStarts =
        IntStream.rangeClosed(0, points.length)
            .filter(index -> index == 0 || points[index - 1] == '\n')
            .toArray();
  }

  /** The character at the index, or -1 past the end. */
  int at(int index) {
    return index < text.length ? text[index] : -1;
  }

  /** The first place from an index on that holds the character, or else the end. */
  int find(int character, int from) {
    int index = from;
    while (index < text.length && text[index] != character) {
      index++;
    }
    return index;
  }

  int index(int line, int column) {
    return lineStarts[Math.min(line, lineStarts.length) - 1] + column - 1;
  }

  int line(int index) {
    int found = Arrays.binarySearch(lineStarts, index);
    return found >= 0 ? found + 1 : ~found;
  }

  YamlException error(int index, String reason) {
    int line = line(index);
    return new YamlException(line, index - lineStarts[line - 1] + 1, reason);
  }
}
