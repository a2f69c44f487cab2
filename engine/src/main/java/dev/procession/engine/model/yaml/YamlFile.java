package dev.procession.engine.model.yaml;

import com.google.common.base.CharMatcher;
import com.google.common.io.CharStreams;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.Reader;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.api.YamlUnicodeReader;

/**
 * Takes in a file that someone has saved. It refuses what looks like YAML's quotes or spaces and
 * would be read as part of a name, and letters that look like others. Stored text does not pass
 * here, so it always opens.
 */
public final class YamlFile {
  private static final CharMatcher CURLY_DOUBLE = CharMatcher.anyOf("“”„«»");
  private static final CharMatcher CURLY_SINGLE = CharMatcher.anyOf("‘’‚");
  private static final CharMatcher UNSEEN =
      CharMatcher.whitespace().or(CharMatcher.anyOf("\u200B\u2060\uFEFF"));

  private static final Pattern ACCENTED = Pattern.compile("\\p{L}\\p{M}+");

  private YamlFile() {}

  /** The text of a file in UTF-8 or, after a byte order mark, in UTF-16 or UTF-32. */
  public static String text(byte[] bytes) {
    String text;
    try (Reader reader = new YamlUnicodeReader(new ByteArrayInputStream(bytes))) {
      text = CharStreams.toString(reader);
    } catch (IOException notText) {
      throw new YamlException(1, 1, "Expected text in UTF-8, but found bytes that are not");
    }
    checkAccents(text.lines().toList());
    YamlReader.read(text, YamlFile::checkUnquoted);
    return text;
  }

  /** An accent that is a character of its own would match no name or value as events have it. */
  private static void checkAccents(List<String> lines) {
    for (int line = 0; line < lines.size(); line++) {
      Matcher letter = ACCENTED.matcher(lines.get(line));
      while (letter.find()) {
        String composed = Normalizer.normalize(letter.group(), Normalizer.Form.NFC);
        if (composed.length() < letter.group().length()) {
          throw new YamlException(
              line + 1,
              letter.start() + 1,
              ("Expected '%s' as one character, but found a letter and a separate accent; type it"
                      + " again or, if the events have it so, write the accent as \\u%04X within"
                      + " double quotes")
                  .formatted(composed, (int) letter.group().charAt(letter.group().length() - 1)));
        }
      }
    }
  }

  private static void checkUnquoted(Yaml value) {
    String text = value.scalar("text");
    for (char edge : new char[] {text.charAt(0), text.charAt(text.length() - 1)}) {
      if (UNSEEN.matches(edge)) {
        throw value.error(
            String.format(
                Locale.ROOT,
                "Expected plain spaces around %s, but found the invisible character U+%04X",
                value,
                (int) edge));
      }
    }
    if (isWithin(CURLY_DOUBLE, text) || isWithin(CURLY_SINGLE, text)) {
      throw value.error(
          "Expected straight quotes, but found curly ones in "
              + value
              + "; if they belong to the text, put straight ones around them");
    }
  }

  /** A comma or a comment may have cut the closing quote off. {@code “Gold” orders} is plain. */
  private static boolean isWithin(CharMatcher quote, String text) {
    return quote.matches(text.charAt(0))
        && (quote.matches(text.charAt(text.length() - 1)) || quote.countIn(text) == 1);
  }
}
