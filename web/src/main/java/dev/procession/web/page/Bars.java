package dev.procession.web.page;

import com.google.common.base.Ascii;
import com.google.common.base.Strings;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The largest of some named values, as bars.
 *
 * @param others how many are left out
 * @param all the address of a page with all of them
 */
public record Bars(List<Bar> bars, int others, @Nullable String all) {
  /** A longer name is shortened, so that it fits on a few lines. */
  private static final int LONGEST_NAME = 60;

  /** So much of a shortened name comes before the place where it differs from the others. */
  private static final int LEAD = 15;

  /**
   * What a bar stands for.
   *
   * @param note such as the number of its instances, or empty
   * @param link to its instances
   * @param narrowed the address of this page with only those
   */
  public record Item(
      String name,
      @Nullable BigDecimal value,
      String text,
      String note,
      String link,
      @Nullable String narrowed) {}

  /** One bar, whose length is a percentage of the longest. */
  public record Bar(Item item, String label, int percent) {}

  /** Takes the first of some things, which come in the order of their values. */
  public static <T> Bars of(
      List<T> largestFirst, int most, Function<T, Item> item, @Nullable String all) {
    // One more bar takes no more room than the line that says it is left out.
    List<Item> items =
        largestFirst.stream()
            .limit(largestFirst.size() == most + 1 ? most + 1 : most)
            .map(item)
            .toList();
    BigDecimal longest =
        items.stream()
            .map(Item::value)
            .filter(Objects::nonNull)
            .map(BigDecimal::abs)
            .reduce(BigDecimal.ZERO, BigDecimal::max);
    List<Bar> bars =
        items.stream()
            .map(each -> new Bar(each, label(each.name(), items), percent(each.value(), longest)))
            .toList();
    return new Bars(bars, largestFirst.size() - bars.size(), all);
  }

  /** Keeps the part in which a long name first differs from the one that is most like it. */
  private static String label(String name, List<Item> all) {
    if (name.length() <= LONGEST_NAME) {
      return name;
    }
    int shared =
        all.stream()
            .filter(other -> !other.name().equals(name))
            .mapToInt(other -> Strings.commonPrefix(name, other.name()).length())
            .max()
            .orElse(0);
    if (shared < LONGEST_NAME - LEAD) {
      return Ascii.truncate(name, LONGEST_NAME, "…");
    }
    return name.substring(0, LEAD)
        + "…"
        + Ascii.truncate(name.substring(shared - LEAD), LONGEST_NAME - LEAD, "…");
  }

  private static int percent(@Nullable BigDecimal value, BigDecimal longest) {
    return value == null || value.signum() == 0
        ? 0
        : value.abs().movePointRight(2).divide(longest, 0, RoundingMode.UP).intValue();
  }
}
