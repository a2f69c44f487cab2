package dev.procession.engine.logfile.time;

import com.google.common.base.Splitter;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A pattern. Numbers need not be padded, and a day that does not exist is refused. */
record TimePattern(
    DateTimeFormatter formatter, @Nullable DayOrder order, boolean namesZone, Language language)
    implements TimeFormat {
  private static final Pattern SHORT_WORD =
      Pattern.compile("(?<![a-zA-Z/_])[a-zA-Z]{2,5}(?![-+/\\w])");
  private static final Pattern DIRECTIVE = Pattern.compile("%-?(.)|[A-Za-z]+");

  /** The java.time pattern for each directive of strftime. */
  private static final Map<String, String> DIRECTIVES =
      Splitter.on(' ')
          .withKeyValueSeparator('=')
          .split(
              "Y=yyyy y=yy m=MM d=dd e=d H=HH I=hh M=mm S=ss f=SSSSSS p=a b=MMM B=MMMM a=EEE A=EEEE"
                  + " z=[XXX][X] Z=z F=yyyy-MM-dd T=HH:mm:ss");

  static TimePattern of(String text, Language language) {
    try {
      // People write YYYY, DD and hh for what java.time calls yyyy, dd and HH.
      String pattern =
          (text.contains("%") ? fromStrftime(text) : text)
              .replace("YY", "yy")
              .replace("DD", "dd")
              .replace("dTH", "d'T'H");
      pattern = pattern.contains("a") ? pattern : pattern.replace("hh", "HH");
      if (!pattern.contains("M") || !pattern.contains("d")) {
        throw new IllegalArgumentException("it needs M for the month and d for the day");
      }
      DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder().parseCaseInsensitive();
      // A number that stands alone may have one digit, and a fraction any number of them.
      String unpadded = pattern.replaceAll("(?<![a-zA-Z])([MdHh])\\1(?![a-zA-Z])", "$1");
      // A name may be whole or shortened, with or without a dot.
      String named =
          unpadded.replaceAll("([ME])\\1{2,3}(?!\\1)(?:\\.(?!S))?", "[$1$1$1$1][$1$1$1][.]");
      List<String> parts = Splitter.onPattern("\\.S+").limit(2).splitToList(named);
      append(builder, parts.get(0));
      if (parts.size() > 1) {
        append(builder.appendFraction(ChronoField.NANO_OF_SECOND, 0, 9, true), parts.get(1));
      }
      DateTimeFormatter formatter =
          builder
              .parseDefaulting(ChronoField.ERA, 1)
              .toFormatter(Locale.ENGLISH)
              .withResolverStyle(ResolverStyle.STRICT);
      boolean namesZone = pattern.replaceAll("'[^']*'", "").contains("z");
      return new TimePattern(formatter, orderOf(pattern), namesZone, language);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          ("Expected day-first, month-first, epoch-seconds, epoch-millis, excel or a pattern such"
                  + " as 'dd/MM/yyyy HH:mm', but found '%s': %s")
              .formatted(text, e.getMessage()),
          e);
    }
  }

  @Override
  public ZonedDateTime resolve(String text, ZoneId zone) {
    String english = language.inEnglish(text);
    MatchResult abbreviation = namesZone ? abbreviationIn(english) : null;
    TemporalAccessor parsed =
        formatter.parse(
            abbreviation == null
                ? english
                : english.substring(0, abbreviation.start())
                    + "UTC"
                    + english.substring(abbreviation.end()));
    LocalTime clock = parsed.query(TemporalQueries.localTime());
    if (clock == null && parsed.isSupported(ChronoField.MINUTE_OF_HOUR)) {
      throw new DateTimeException(text);
    }
    LocalDateTime local =
        LocalDate.from(parsed).atTime(Objects.requireNonNullElse(clock, LocalTime.MIDNIGHT));
    ZoneId offset = parsed.query(TemporalQueries.offset());
    if (offset != null) {
      return local.atZone(offset);
    }
    return local.atZone(
        abbreviation == null
            ? Objects.requireNonNullElse(parsed.query(TemporalQueries.zoneId()), zone)
            : ZoneNames.resolve(abbreviation.group(), local, zone));
  }

  @Override
  public @Nullable WrittenTime spelled(String text) {
    return WrittenTime.parse(language.inBareEnglish(text));
  }

  /** A zone's abbreviation, which must be hidden from the formatter: it would guess a region. */
  private static @Nullable MatchResult abbreviationIn(String text) {
    return SHORT_WORD
        .matcher(text)
        .results()
        .filter(word -> ZoneNames.isAbbreviation(word.group()))
        .reduce((earlier, later) -> later)
        .orElse(null);
  }

  /** Left to java.time, every year of two digits would lie after 1999. */
  private static void append(DateTimeFormatterBuilder builder, String pattern) {
    List<String> parts =
        Splitter.onPattern("(?<![yu])(yy|uu)(?![yu])").limit(2).splitToList(pattern);
    builder.appendPattern(parts.get(0));
    if (parts.size() > 1) {
      builder
          .appendValueReduced(ChronoField.YEAR_OF_ERA, 2, 2, 1900 + WrittenTime.CENTURY_PIVOT)
          .appendPattern(parts.get(1));
    }
  }

  private static @Nullable DayOrder orderOf(String pattern) {
    if (pattern.startsWith("y") || pattern.startsWith("u")) {
      return null;
    }
    return pattern.indexOf('d') < pattern.indexOf('M') ? DayOrder.DAY_FIRST : DayOrder.MONTH_FIRST;
  }

  private static String fromStrftime(String text) {
    return DIRECTIVE
        .matcher(text)
        .replaceAll(
            part -> {
              if (part.group(1) == null) {
                return "'" + part.group() + "'";
              }
              String letters = DIRECTIVES.get(part.group(1));
              if (letters == null) {
                throw new IllegalArgumentException(part.group() + " is not known");
              }
              return letters;
            });
  }
}
