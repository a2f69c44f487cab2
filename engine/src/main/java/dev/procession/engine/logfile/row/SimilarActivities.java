package dev.procession.engine.logfile.row;

import static dev.procession.engine.event.RejectionReasons.quoted;

import dev.procession.engine.event.Limits;
import java.text.Normalizer;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Notices an activity that was typed in two ways, such as "Open" and "OPEN". */
final class SimilarActivities {
  private static final int MOST_REMEMBERED = 2_000;
  private static final Pattern SPACES_AND_LAST_DOT = Pattern.compile("[\\h\\s]|\\.$");

  private final Set<String> seen = new HashSet<>();
  private final Map<String, String> byPlainName = new HashMap<>();
  private @Nullable String firstPair;

  void see(String activity) {
    if (firstPair != null
        || seen.size() >= MOST_REMEMBERED
        || activity.length() > Limits.NAME_BYTES
        || !seen.add(activity)) {
      return;
    }
    // Accents and line breaks are evened out in every activity, so they make no second one.
    String name = RowEvents.oneLine(Normalizer.normalize(activity, Normalizer.Form.NFC));
    String folded = Normalizer.normalize(name, Normalizer.Form.NFKC).toLowerCase(Locale.ROOT);
    String other =
        byPlainName.putIfAbsent(SPACES_AND_LAST_DOT.matcher(folded).replaceAll(""), name);
    if (other != null && !other.equals(name)) {
      firstPair = quoted(other) + " and " + quoted(name);
    }
  }

  Optional<String> note() {
    return Optional.ofNullable(firstPair)
        .map(
            "Activities that differ only in how they are typed count apart, such as %s."
                ::formatted);
  }
}
