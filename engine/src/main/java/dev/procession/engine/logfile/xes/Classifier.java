package dev.procession.engine.logfile.xes;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * A log's own definition of an activity: the values of several attributes.
 *
 * @param words its {@code keys}, split at spaces that are not in quotes
 */
record Classifier(List<String> words) {
  private static final Pattern WORD = Pattern.compile("'([^']*)'|\\S+");

  static Classifier of(String keys) {
    return new Classifier(
        WORD.matcher(keys)
            .results()
            .map(word -> word.group(word.group(1) == null ? 0 : 1))
            .toList());
  }

  /**
   * The attributes that it takes. Older logs do not quote a key with spaces, so the longest wins.
   */
  List<XesAttribute> among(List<XesAttribute> attributes) {
    List<XesAttribute> taken = new ArrayList<>();
    int from = 0;
    while (from < words.size()) {
      int next = from + 1;
      for (int to = words.size(); to > from; to--) {
        String key = String.join(" ", words.subList(from, to));
        Optional<XesAttribute> found =
            attributes.stream().filter(each -> each.key().equals(key)).findFirst();
        if (found.isPresent()) {
          taken.add(found.get());
          next = to;
          break;
        }
      }
      from = next;
    }
    return taken;
  }
}
