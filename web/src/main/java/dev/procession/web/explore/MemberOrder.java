package dev.procession.web.explore;

import static java.util.Comparator.nullsLast;

import com.google.common.base.Strings;
import dev.procession.engine.kpi.Share;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Orders members as people do: 9 before 10, "Group 9" before "Group 10", and the absent one last.
 */
final class MemberOrder {
  private static final Pattern NUMBER = Pattern.compile("-?\\d{1,40}(\\.\\d{1,40})?");
  private static final Pattern DIGITS = Pattern.compile("\\d+");
  private static final int WIDTH = 20;

  /** Made once for a member, since a sort compares each many times. */
  private record Key(boolean absent, @Nullable BigDecimal number, String padded, String member) {
    static final Comparator<Key> ORDER =
        Comparator.comparing(Key::absent)
            .thenComparing(Key::number, nullsLast(Comparator.<BigDecimal>naturalOrder()))
            .thenComparing(Key::padded, String.CASE_INSENSITIVE_ORDER)
            .thenComparing(Key::member);

    static Key of(String member) {
      return new Key(
          member.equals(Share.NONE),
          NUMBER.matcher(member).matches() ? new BigDecimal(member) : null,
          DIGITS.matcher(member).replaceAll(digits -> Strings.padStart(digits.group(), WIDTH, '0')),
          member);
    }
  }

  private MemberOrder() {}

  /** For one thread. */
  static Comparator<String> create() {
    Map<String, Key> keys = new HashMap<>();
    return Comparator.comparing(member -> keys.computeIfAbsent(member, Key::of), Key.ORDER);
  }
}
