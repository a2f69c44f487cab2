package dev.procession.web.map;

import java.math.BigDecimal;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Shades times by their median. The common ones set the scale, and a rare one that is slower still
 * gets the darkest shade.
 */
public record TimeScale(long fewest, double longest) {
  /** The median of fewer times than this may be one slow case, so it gets no shade. */
  private static final int FEWEST_TIMES = 5;

  public static <T> TimeScale of(
      List<T> all, ToLongFunction<T> count, Function<T, @Nullable BigDecimal> median) {
    long most = all.stream().mapToLong(count).max().orElse(0);
    long fewest = Math.min(FEWEST_TIMES, most);
    return new TimeScale(
        fewest,
        all.stream()
            .filter(each -> count.applyAsLong(each) >= Math.max(fewest, most / 100))
            .mapToDouble(each -> seconds(median.apply(each)))
            .max()
            .orElse(0));
  }

  public int shade(long count, @Nullable BigDecimal median, int shades) {
    return count < fewest ? 0 : Drawing.step(seconds(median), longest, shades);
  }

  private static double seconds(@Nullable BigDecimal time) {
    return time == null ? 0 : time.doubleValue();
  }
}
