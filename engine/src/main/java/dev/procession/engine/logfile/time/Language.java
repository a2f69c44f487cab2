package dev.procession.engine.logfile.time;

import com.google.common.base.Suppliers;
import java.text.Normalizer;
import java.time.DayOfWeek;
import java.time.Month;
import java.time.format.TextStyle;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The language in which a file names months and weekdays. Its dates are read by way of English. */
public final class Language {
  public static final Language ENGLISH = new Language(Locale.ENGLISH);

  private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{M}]{2,}(?:-feira)?");
  private static final Pattern ACCENTS_AND_DOTS = Pattern.compile("[\\p{M}.]");
  private static final Pattern HALF_OF_DAY = Pattern.compile("(?i)\\b([ap])\\.\\h?m\\.");

  /** The small words of a date in full, as in "4 de agosto de 2026 a las 9:05". */
  private static final Pattern FILLERS =
      Pattern.compile("(?iu),?\\h(?:del?|a las?|às?|um|om|alle|ore|kl\\.?|Uhr|г\\.)(?=[\\h,]|$)");

  private static final List<TextStyle> STYLES =
      List.of(
          TextStyle.FULL, TextStyle.FULL_STANDALONE, TextStyle.SHORT, TextStyle.SHORT_STANDALONE);

  /** Those that are tried, to suggest one for a file that needs it. */
  private static final Supplier<List<Language>> WIDESPREAD =
      Suppliers.memoize(
          () ->
              Stream.of("es de fr pt it nl pl sv da nb fi cs tr ru id".split(" ", -1))
                  .map(Language::of)
                  .toList());

  private final Locale locale;
  private final Map<String, Month> months = new HashMap<>();
  private final Map<String, DayOfWeek> weekdays = new HashMap<>();

  private Language(Locale locale) {
    this.locale = locale;
    if (!isEnglish()) {
      learnNames();
    }
  }

  /** The language of a tag such as es or pt-BR, or of an English name such as Spanish. */
  public static Language of(String name) {
    Locale tagged = Locale.forLanguageTag(name.strip().replaceFirst("\\..*", "").replace('_', '-'));
    for (Locale known : Locale.getAvailableLocales()) {
      String language = known.getLanguage();
      if (!language.isEmpty() && language.equals(tagged.getLanguage())) {
        return new Language(tagged);
      }
    }
    return Stream.of(Locale.getISOLanguages())
        .map(Locale::forLanguageTag)
        .filter(known -> known.getDisplayLanguage(Locale.ENGLISH).equalsIgnoreCase(name.strip()))
        .findFirst()
        .map(Language::new)
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "Expected a language such as es, de or pt-BR, but found '" + name + "'"));
  }

  /** A language in which the text names a month that it does not name in English. */
  public static Optional<Language> ofMonthIn(String text) {
    List<String> words =
        WORD.matcher(text)
            .results()
            .map(word -> plain(word.group()))
            .filter(word -> WrittenTime.month(word) == null)
            .toList();
    return words.isEmpty() || text.chars().noneMatch(Character::isDigit)
        ? Optional.empty()
        : WIDESPREAD.get().stream()
            .filter(language -> words.stream().anyMatch(language.months::containsKey))
            .findFirst();
  }

  /** The text with English names for its month, its weekday and its half of the day. */
  String inEnglish(String text) {
    if (isEnglish()) {
      return text;
    }
    // In Spanish, "mar" is both Tuesday and March, and the weekday comes first.
    int month =
        WORD.matcher(text)
            .results()
            .filter(word -> months.containsKey(plain(word.group())))
            .mapToInt(word -> word.start())
            .max()
            .orElse(-1);
    String named =
        WORD.matcher(text)
            .replaceAll(
                word -> {
                  String key = plain(word.group());
                  Enum<?> meaning = word.start() == month ? months.get(key) : weekdays.get(key);
                  return meaning == null ? Matcher.quoteReplacement(word.group()) : meaning.name();
                });
    return HALF_OF_DAY.matcher(named).replaceFirst("$1m");
  }

  /** The same without the words that stand between the parts of a date. */
  String inBareEnglish(String text) {
    return isEnglish() ? text : inEnglish(FILLERS.matcher(text).replaceAll(""));
  }

  /** Its tag, such as es. */
  @Override
  public String toString() {
    return locale.toLanguageTag();
  }

  private boolean isEnglish() {
    return locale.getLanguage().equals("en");
  }

  /** Programs shorten names in their own ways, so any start that fits only one month counts. */
  private void learnNames() {
    Set<String> shared = new HashSet<>();
    for (TextStyle style : STYLES) {
      for (Month month : Month.values()) {
        String name = plain(month.getDisplayName(style, locale));
        for (int length = Math.min(3, name.length()); length <= name.length(); length++) {
          if (months.computeIfAbsent(name.substring(0, length), start -> month) != month) {
            shared.add(name.substring(0, length));
          }
        }
      }
      for (DayOfWeek day : DayOfWeek.values()) {
        weekdays.put(plain(day.getDisplayName(style, locale)), day);
      }
    }
    months.keySet().removeAll(shared);
    for (Month month : Month.values()) {
      STYLES.forEach(style -> months.put(plain(month.getDisplayName(style, locale)), month));
    }
    if (locale.getLanguage().equals("de")) {
      // Windows and Excel shorten März so.
      months.put("mrz", Month.MARCH);
    }
  }

  private static String plain(String word) {
    String apart = Normalizer.normalize(word.toLowerCase(Locale.ROOT), Normalizer.Form.NFD);
    return ACCENTS_AND_DOTS.matcher(apart).replaceAll("");
  }
}
