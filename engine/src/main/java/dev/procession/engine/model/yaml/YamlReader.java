package dev.procession.engine.model.yaml;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.parser.Parser;
import org.snakeyaml.engine.v2.parser.ParserImpl;
import org.snakeyaml.engine.v2.scanner.StreamReader;

/**
 * Builds the tree from the parser's events. The library's own tree would let a small file nest
 * until the stack overflows, or grow without bound through aliases.
 */
final class YamlReader {
  private static final int MAX_CHARACTERS = 1 << 20;
  private static final int MAX_DEPTH = 32;
  private static final Set<String> NOTHING = Set.of("", "~", "null", "Null", "NULL");

  private record Anchored(Yaml value, long size) {}

  private final YamlText source;
  private final Parser parser;
  private final Consumer<Yaml> unquoted;
  private final Map<String, Anchored> anchors = new HashMap<>();

  /** The characters read so far, as if every alias were written out. */
  private long size;

  private YamlReader(String text, Consumer<Yaml> unquoted) {
    this.unquoted = unquoted;
    LoadSettings settings = LoadSettings.builder().setBufferSize(text.length() + 1).build();
    source = new YamlText(text);
    parser = new ParserImpl(settings, new StreamReader(settings, text));
  }

  /** Reads a document, and shows a check each key and value that is text without quotes. */
  static Yaml read(String content, Consumer<Yaml> unquoted) {
    if (content.length() > MAX_CHARACTERS) {
      throw new YamlException(
          1,
          1,
          "Expected at most " + MAX_CHARACTERS + " characters, but found " + content.length());
    }
    String text = content.replaceFirst("^\uFEFF", "").replaceAll("\r\n?", "\n");
    return new YamlReader(text, unquoted).document();
  }

  private Yaml document() {
    try {
      parser.next();
      if (parser.next().getEventId() == Event.ID.StreamEnd) {
        return new Yaml(source, 0, 0, null, null, null);
      }
      Yaml root = value(0);
      parser.next();
      while (parser.next().getEventId() != Event.ID.StreamEnd) {
        Yaml more = value(0);
        if (!more.isNothing()) {
          throw more.error("Expected one YAML document, but found a second");
        }
        parser.next();
      }
      return root;
    } catch (MarkedYamlEngineException e) {
      throw malformed(e);
    } catch (ReaderException e) {
      throw source.error(
          source.find(e.getCodePoint(), 0),
          String.format(
              Locale.ROOT, "Expected text, but found the character U+%04X", e.getCodePoint()));
    } catch (YamlEngineException | IllegalArgumentException e) {
      throw source.error(0, "Expected YAML, but found a fault in it: " + e.getMessage());
    }
  }

  private YamlException malformed(MarkedYamlEngineException e) {
    int index = e.getProblemMark().map(Mark::getIndex).orElse(0);
    if (source.at(index) == '\t') {
      return source.error(index, "Expected spaces, but found a tab");
    }
    for (int at = source.index(Math.max(1, source.line(index) - 1), 2); at <= index; at++) {
      // Such a key reads as text, and the parser stumbles only at the next one.
      if (source.at(at) == '\u00A0' && source.at(at - 1) == ':') {
        return source.error(at, "Expected a space after the colon, but found a no-break space");
      }
    }
    String context =
        e.getContextMark()
            .map(mark -> " (" + e.getContext() + " from line " + (mark.getLine() + 1) + ")")
            .orElse("");
    return source.error(
        index, "Expected YAML, but found a fault in it: " + e.getProblem().strip() + context);
  }

  private Yaml value(int depth) {
    Event event = parser.next();
    int start = event.getStartMark().map(Mark::getIndex).orElse(0);
    if (event instanceof AliasEvent alias) {
      return aliased(alias.getAlias().getValue(), start);
    }
    if (depth > MAX_DEPTH) {
      throw source.error(
          start, "Expected at most " + MAX_DEPTH + " levels of nesting, but found more");
    }
    if ((event instanceof ScalarEvent scalar && scalar.getTag().isPresent())
        || (event instanceof CollectionStartEvent opening && opening.getTag().isPresent())) {
      throw source.error(
          start, "Expected quotes around a value that begins with '!', but found none");
    }
    long sizeBefore = size++;
    Yaml value =
        switch (event.getEventId()) {
          case SequenceStart -> list(start, depth);
          case MappingStart -> mapping(start, depth);
          default -> scalar((ScalarEvent) event, start);
        };
    ((NodeEvent) event)
        .getAnchor()
        .ifPresent(name -> anchors.put(name.getValue(), new Anchored(value, size - sizeBefore)));
    return value;
  }

  private Yaml aliased(String name, int start) {
    Anchored anchored = anchors.get(name);
    if (anchored == null) {
      throw source.error(
          start, "Expected an alias of an earlier anchor, but found '*" + name + "'");
    }
    size += anchored.size;
    if (size > 2L * MAX_CHARACTERS) {
      throw source.error(
          start,
          "Expected aliases that stand for at most "
              + 2 * MAX_CHARACTERS
              + " characters, but found more");
    }
    return anchored.value;
  }

  private Yaml scalar(ScalarEvent event, int start) {
    String text = event.getValue();
    size += text.length();
    if (text.codePoints().anyMatch(c -> c == 0 || Character.getType(c) == Character.SURROGATE)) {
      throw source.error(start, "Expected text, but found an escape for NUL or half a character");
    }
    int end = event.getEndMark().map(Mark::getIndex).orElse(start);
    boolean nothing = event.isPlain() && NOTHING.contains(text);
    Yaml value = new Yaml(source, start, end, nothing ? null : text, null, null);
    if (event.isPlain() && !nothing) {
      unquoted.accept(value);
    }
    return value;
  }

  private Yaml list(int start, int depth) {
    List<Yaml> items = new ArrayList<>();
    while (!parser.checkEvent(Event.ID.SequenceEnd)) {
      items.add(value(depth + 1));
    }
    parser.next();
    return new Yaml(source, start, start, null, items, null);
  }

  private Yaml mapping(int start, int depth) {
    Map<String, Yaml.Entry> entries = new LinkedHashMap<>();
    while (!parser.checkEvent(Event.ID.MappingEnd)) {
      Yaml key = value(depth + 1);
      Yaml.Entry earlier = entries.put(key.text("a key"), new Yaml.Entry(key, value(depth + 1)));
      if (earlier != null) {
        throw key.error(
            "Expected each key once, but found " + key + " also on line " + earlier.key().line());
      }
    }
    parser.next();
    return new Yaml(source, start, start, null, null, entries);
  }
}
