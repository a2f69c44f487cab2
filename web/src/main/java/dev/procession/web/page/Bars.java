package dev.procession.web.page;

import static java.util.Comparator.nullsLast;
import static java.util.Comparator.reverseOrder;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The largest of some named values, as bars.
 *
 * @param others how many are left out
 */
public record Bars(List<Bar> bars, int others) {

  /** One bar, whose length is a percentage of the longest, with a link to its instances. */
  public record Bar(String name, String text, int percent, String link) {}

  /** The same bars, each with the text that a function gives it. */
  public Bars reworded(Function<Bar, String> text) {
    return new Bars(
        bars.stream()
            .map(bar -> new Bar(bar.name(), text.apply(bar), bar.percent(), bar.link()))
            .toList(),
        others);
  }

  public static Bars of(
      Map<String, ? extends @Nullable BigDecimal> values,
      int most,
      Function<@Nullable BigDecimal, String> wording,
      UnaryOperator<String> links) {
    BigDecimal longest =
        values.values().stream()
            .filter(Objects::nonNull)
            .map(BigDecimal::abs)
            .reduce(BigDecimal.ZERO, BigDecimal::max);
    Comparator<String> largestFirst =
        Comparator.<String, BigDecimal>comparing(values::get, nullsLast(reverseOrder()));
    // One more bar takes no more room than the line that says it is left out.
    int shown = values.size() == most + 1 ? most + 1 : most;
    List<Bar> bars =
        values.keySet().stream()
            .sorted(largestFirst)
            .limit(shown)
            .map(
                name ->
                    new Bar(
                        name,
                        wording.apply(values.get(name)),
                        percent(values.get(name), longest),
                        links.apply(name)))
            .toList();
    return new Bars(bars, values.size() - bars.size());
  }

  private static int percent(@Nullable BigDecimal value, BigDecimal longest) {
    return value == null || value.signum() == 0
        ? 0
        : value.abs().movePointRight(2).divide(longest, 0, RoundingMode.UP).intValue();
  }
}
