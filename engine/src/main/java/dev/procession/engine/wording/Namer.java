package dev.procession.engine.wording;

import com.google.common.base.Splitter;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Makes distinct names that expressions can use out of any text. */
public final class Namer {
  private static final int MAX_LENGTH = 60;
  private static final Splitter WORDS =
      Splitter.on(Pattern.compile("[^\\p{L}\\p{Nd}_]+")).omitEmptyStrings();

  private final Set<String> taken = new HashSet<>(List.of("null", "Null", "NULL"));

  public Namer(String... reserved) {
    taken.addAll(List.of(reserved));
  }

  /** The text's words run together; where that is taken or is no name, with the prefix. */
  public String name(String text, String prefix) {
    List<String> words = WORDS.splitToList(text);
    StringBuilder joined = new StringBuilder();
    for (String word : words) {
      joined.append(joined.isEmpty() ? word : Wording.capital(word));
    }
    int[] kept = joined.codePoints().limit(MAX_LENGTH).toArray();
    String base = new String(kept, 0, kept.length);
    if (base.isEmpty() || Character.isDigit(kept[0]) || taken.contains(base)) {
      base = prefix + Wording.capital(base);
    }
    String name = base;
    for (int number = 2; !taken.add(name); number++) {
      name = base + number;
    }
    return name;
  }

  /** The same as a field is spelled: {@code purchaseOrder} for "Purchase Order". */
  public String field(String text, String prefix) {
    String lower = text.toLowerCase(Locale.ROOT);
    boolean inCapitals = text.equals(text.toUpperCase(Locale.ROOT));
    return name(inCapitals ? lower : lower.substring(0, 1) + text.substring(1), prefix);
  }
}
