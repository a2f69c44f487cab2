package dev.procession.engine.logfile.xes;

import static dev.procession.engine.event.RejectionReasons.quoted;

import dev.procession.engine.logfile.row.ImportOptions;
import dev.procession.engine.logfile.row.LogBytes;
import dev.procession.engine.logfile.time.PlaceholderDates;
import dev.procession.engine.logfile.time.TimeFormat;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.DateTimeException;
import java.time.ZonedDateTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.xml.stream.XMLStreamException;
import org.jspecify.annotations.Nullable;

/**
 * Tells which of a log's dates are placeholders. That depends on its other dates, so the first
 * suspect costs one more reading of the file.
 */
final class XesDates {
  private static final Pattern THIS_CENTURY = Pattern.compile("20[0-8]");
  private static final int MOST_KEYS = 1_000;

  private final LogBytes bytes;
  private final ImportOptions options;
  private final Predicate<String> isTimeKey;
  private final PlaceholderDates ofEvents = new PlaceholderDates();
  private final Map<String, PlaceholderDates> ofFields = new HashMap<>();
  private final Set<String> fieldsWithPlaceholders = new TreeSet<>();
  private boolean surveyed;

  XesDates(LogBytes bytes, ImportOptions options, Predicate<String> isTimeKey) {
    this.bytes = bytes;
    this.options = options;
    this.isTimeKey = isTimeKey;
  }

  /** Whether an event's start or end stands for none. */
  boolean isPlaceholder(ZonedDateTime time) {
    if (!PlaceholderDates.isSuspect(time)) {
      return false;
    }
    survey();
    return ofEvents.includes(time);
  }

  /** Whether a field is a date that stands for none. */
  boolean isPlaceholder(XesAttribute field) {
    if (!field.kind().equals("date") || THIS_CENTURY.matcher(field.value()).lookingAt()) {
      return false;
    }
    ZonedDateTime time = read(field, TimeFormat.common());
    if (time == null || !PlaceholderDates.isSuspect(time)) {
      return false;
    }
    survey();
    PlaceholderDates dates = ofFields.get(field.key());
    if (dates == null || !dates.includes(time, ofEvents)) {
      return false;
    }
    fieldsWithPlaceholders.add(field.key());
    return true;
  }

  List<String> notes() {
    return fieldsWithPlaceholders.isEmpty()
        ? List.of()
        : List.of(
            fieldsWithPlaceholders.stream()
                .map(key -> quoted(key))
                .collect(
                    Collectors.joining(", ", "Placeholder dates are read as absent in ", ".")));
  }

  private void survey() {
    if (surveyed) {
      return;
    }
    surveyed = true;
    try (InputStream content = bytes.open()) {
      XesParser parser = new XesParser(content, options.encoding());
      while (parser.nextChild()) {
        seeElement(parser);
      }
    } catch (XMLStreamException broken) {
      // The main reading comes to the same fault, and reports it.
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void seeElement(XesParser parser) throws XMLStreamException {
    if (parser.element().equals("trace") || parser.element().equals("event")) {
      while (parser.nextChild()) {
        seeElement(parser);
      }
      return;
    }
    XesAttribute attribute = parser.attribute();
    parser.resetBudget();
    boolean ofEvent = isTimeKey.test(attribute.key());
    ZonedDateTime time =
        ofEvent || attribute.kind().equals("date")
            ? read(attribute, ofEvent ? options.timeFormat() : TimeFormat.common())
            : null;
    if (time != null && ofEvent) {
      ofEvents.see(time);
    } else if (time != null
        && (ofFields.size() < MOST_KEYS || ofFields.containsKey(attribute.key()))) {
      ofFields.computeIfAbsent(attribute.key(), key -> new PlaceholderDates()).see(time);
    }
  }

  private @Nullable ZonedDateTime read(XesAttribute attribute, TimeFormat format) {
    try {
      return format.resolve(attribute.value().strip(), options.zone());
    } catch (DateTimeException noTime) {
      return null;
    }
  }
}
