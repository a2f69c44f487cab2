package dev.procession.engine.wording;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.procession.engine.field.TimeBasis;
import dev.procession.engine.kpi.Kpi;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Numbers, durations and times as people read them. */
public final class Wording {
  /** Stands for an absent value. */
  public static final String ABSENT = "–";

  private static final DateTimeFormatter TIME = pattern("d MMM uuuu, HH:mm:ss zzz");
  private static final DateTimeFormatter TO_THE_MINUTE = pattern("d MMM uuuu, HH:mm");
  private static final DateTimeFormatter CLOCK = pattern("HH:mm:ss zzz");
  private static final BigDecimal MINUTE = BigDecimal.valueOf(60);
  private static final BigDecimal THOUSAND = BigDecimal.valueOf(1000);

  private static final Pattern WORD_START = Pattern.compile("(?<=\\p{Ll})\\p{Lu}(?=\\p{Ll})");

  private record Span(String symbol, BigDecimal seconds) {
    Span(String symbol, int seconds) {
      this(symbol, BigDecimal.valueOf(seconds));
    }
  }

  private static final List<Span> SPANS =
      List.of(new Span("d", 86_400), new Span("h", 3_600), new Span("min", 60), new Span("s", 1));

  private Wording() {}

  public static DateTimeFormatter pattern(String pattern) {
    return DateTimeFormatter.ofPattern(pattern, Locale.ENGLISH);
  }

  /** A name from a model as words: {@code toShip} and {@code to_ship} read "to ship". */
  public static String words(String name) {
    return WORD_START
        .matcher(name.replace('_', ' ').strip())
        .replaceAll(letter -> " " + letter.group().toLowerCase(Locale.ROOT));
  }

  /** A name from a model as a heading, such as "To ship". */
  public static String label(String name) {
    String words = words(name);
    return words.isEmpty() ? name : capital(words);
  }

  /** Text that begins a sentence or a heading. */
  public static String capital(String text) {
    return text.isEmpty()
        ? text
        : text.substring(0, 1).toUpperCase(Locale.ROOT) + text.substring(1);
  }

  public static String number(long value) {
    return exact(BigDecimal.valueOf(value));
  }

  /** A number rounded for a glance: whole from 1,000, two decimals from 1, else three digits. */
  public static String number(@Nullable BigDecimal value) {
    if (value == null) {
      return ABSENT;
    }
    BigDecimal size = value.abs();
    return exact(
        size.compareTo(BigDecimal.ONE) < 0
            ? value.round(new MathContext(3))
            : value.setScale(size.compareTo(THOUSAND) < 0 ? 2 : 0, RoundingMode.HALF_UP));
  }

  /** A number with all its digits. */
  public static String exact(BigDecimal value) {
    int decimals = Math.max(0, value.stripTrailingZeros().scale());
    return String.format(Locale.ENGLISH, "%,." + decimals + "f", value);
  }

  /** A part of a whole, such as "4.5%". */
  public static String percent(long part, long whole) {
    BigDecimal share =
        BigDecimal.valueOf(100 * part)
            .divide(BigDecimal.valueOf(Math.max(1, whole)), new MathContext(2));
    return exact(share) + "%";
  }

  /** One count divided by another, and absent where that is 0. */
  public static String ratio(long count, long per) {
    return number(
        per == 0
            ? null
            : BigDecimal.valueOf(count).divide(BigDecimal.valueOf(per), MathContext.DECIMAL64));
  }

  /** A count with its noun, such as "1 event" or "1,200 events". */
  public static String count(long count, String noun) {
    return number(count) + " " + noun + (count == 1 ? "" : "s");
  }

  /** Seconds in the two largest units, such as "3 d 4 h". */
  public static String duration(@Nullable BigDecimal seconds) {
    if (seconds == null) {
      return ABSENT;
    }
    if (seconds.signum() < 0) {
      return "-" + duration(seconds.negate());
    }
    for (int index = 0; index + 1 < SPANS.size(); index++) {
      Span large = SPANS.get(index);
      Span small = SPANS.get(index + 1);
      if (seconds.compareTo(large.seconds()) >= 0) {
        BigDecimal rounded =
            seconds.divide(small.seconds(), 0, RoundingMode.HALF_UP).multiply(small.seconds());
        if (index > 0 && rounded.compareTo(SPANS.get(index - 1).seconds()) >= 0) {
          return duration(rounded);
        }
        BigDecimal[] parts = rounded.divideAndRemainder(large.seconds());
        String head = exact(parts[0]) + " " + large.symbol();
        return parts[1].signum() == 0
            ? head
            : head + " " + exact(parts[1].divide(small.seconds())) + " " + small.symbol();
      }
    }
    BigDecimal rounded = seconds.round(new MathContext(2));
    if (rounded.compareTo(MINUTE) >= 0) {
      return duration(rounded);
    }
    return rounded.signum() == 0 || rounded.compareTo(BigDecimal.ONE) >= 0
        ? exact(rounded) + " s"
        : exact(rounded.multiply(THOUSAND)) + " ms";
  }

  /** The same, but from a day of working time on such as "2.5 working days". */
  public static String duration(@Nullable BigDecimal seconds, TimeBasis basis) {
    return seconds == null || !hasWorkingDays(seconds, basis)
        ? duration(seconds)
        : DurationUnit.DAY.after(number(DurationUnit.DAY.fromSeconds(seconds, basis)), basis);
  }

  private static boolean hasWorkingDays(BigDecimal seconds, TimeBasis basis) {
    return basis.working() && seconds.abs().compareTo(BigDecimal.valueOf(basis.workingDay())) >= 0;
  }

  /** With nothing rounded away, such as "2 working days 3 hours" in working time. */
  public static String exactDuration(BigDecimal seconds, TimeBasis basis) {
    if (!hasWorkingDays(seconds, basis)) {
      return exactDuration(seconds);
    }
    BigDecimal[] parts = seconds.divideAndRemainder(BigDecimal.valueOf(basis.workingDay()));
    return DurationUnit.DAY.after(exact(parts[0]), basis)
        + (parts[1].signum() == 0 ? "" : " " + exactDuration(parts[1].abs()));
  }

  /** Seconds with nothing rounded away, such as "5 days" or "5 d 12 h 30 s". */
  public static String exactDuration(BigDecimal seconds) {
    List<String> parts = new ArrayList<>();
    BigDecimal rest = seconds.abs();
    for (Span span : SPANS) {
      boolean last = span.seconds().compareTo(BigDecimal.ONE) == 0;
      BigDecimal amount = last ? rest : rest.divideToIntegralValue(span.seconds());
      rest = rest.subtract(amount.multiply(span.seconds()));
      if (parts.isEmpty() && rest.signum() == 0) {
        parts.add(
            requireNonNull(DurationUnit.named(span.symbol()))
                .after(exact(amount), TimeBasis.NO_CALENDAR));
      } else if (amount.signum() != 0) {
        parts.add(exact(amount) + " " + span.symbol());
      }
    }
    return (seconds.signum() < 0 ? "-" : "") + String.join(" ", parts);
  }

  /** A KPI's value without its unit. A duration always names its units. */
  public static String figure(Kpi kpi, @Nullable BigDecimal value) {
    if (!kpi.isDuration()) {
      return number(value);
    }
    DurationUnit unit = DurationUnit.named(kpi.unit());
    return unit == null || value == null
        ? duration(value, kpi.basis())
        : unit.after(number(unit.fromSeconds(value, kpi.basis())), kpi.basis());
  }

  /** A KPI's value with its unit. */
  public static String value(Kpi kpi, @Nullable BigDecimal value) {
    String unit = value == null || kpi.unit() == null || kpi.isDuration() ? "" : kpi.unit();
    return figure(kpi, value) + (unit.isEmpty() || unit.equals("%") ? "" : " ") + unit;
  }

  public static String time(@Nullable Instant time, ZoneId zone) {
    return time == null ? ABSENT : TIME.format(time.atZone(zone));
  }

  /** A time that belongs to no process, in the server's zone. */
  public static String time(@Nullable Instant time) {
    return time(time, ZoneId.systemDefault());
  }

  /** Such as "in 3 h" or "5 min ago". */
  public static String fromNow(Instant time, Instant now) {
    String length = duration(BigDecimal.valueOf(Duration.between(now, time).abs().toSeconds()));
    return time.isAfter(now) ? "in " + length : length + " ago";
  }

  /** Such as "in 3 h", for what is still to come however late it is. */
  public static String ahead(Instant time, Instant now) {
    return time.isAfter(now.plusSeconds(1)) ? fromNow(time, now) : "any moment";
  }

  /** How far ahead two times are, such as "3 h to 2 d". */
  public static String range(Instant first, Instant last, Instant now) {
    return Stream.of(first, last)
        .map(
            time ->
                duration(BigDecimal.valueOf(Math.max(0, Duration.between(now, time).toSeconds()))))
        .distinct()
        .collect(joining(" to "));
  }

  /** A time that is not known or needed to the second. */
  public static String minute(Instant time, ZoneId zone) {
    return TO_THE_MINUTE.format(time.atZone(zone));
  }

  /** A chance from 0 to 1, such as "72%". */
  public static String risk(double chance) {
    return Math.round(100 * chance) + "%";
  }

  /** The time of day. */
  public static String clock(Instant time, ZoneId zone) {
    return CLOCK.format(time.atZone(zone));
  }
}
