package dev.procession.engine.model.yaml;

import com.google.common.base.Ascii;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One value of a YAML file: nothing, text, a list or a mapping. Text has no type of its own, so
 * {@code 007} and {@code no} stay as written. Asking for what is not there throws a {@link
 * YamlException} that points at the value. Immutable.
 */
public final class Yaml {
  /** A key of a mapping with its value. */
  public record Entry(Yaml key, Yaml value) {}

  private final YamlText source;
  private final int start;
  private final int end;
  private final @Nullable String text;
  private final @Nullable List<Yaml> items;
  private final @Nullable Map<String, Entry> entries;

  Yaml(
      YamlText source,
      int start,
      int end,
      @Nullable String text,
      @Nullable List<Yaml> items,
      @Nullable Map<String, Entry> entries) {
    this.source = source;
    this.start = start;
    this.end = end;
    this.text = text;
    this.items = items;
    this.entries = entries;
  }

  /** Reads a file of one document. */
  public static Yaml parse(String content) {
    return YamlReader.read(content, unquoted -> {});
  }

  public int line() {
    return source.line(start);
  }

  public boolean isNothing() {
    return text == null && items == null && entries == null;
  }

  public boolean isMapping() {
    return entries != null;
  }

  public boolean isList() {
    return items != null;
  }

  public boolean isQuoted() {
    return text != null && (source.at(start) == '"' || source.at(start) == '\'');
  }

  /** The text, which must not be blank. {@code what} says what it is for, as in "a title". */
  public String text(String what) {
    if (text == null || text.isBlank()) {
      throw expected(what);
    }
    return text;
  }

  /** The text, which may be blank. */
  public String scalar(String what) {
    return text == null ? text(what) : text;
  }

  /** Converts the text with a function that gives null for what it does not take. */
  public <T> T as(String what, Function<String, @Nullable T> convert) {
    T value = convert.apply(text(what).strip());
    if (value == null) {
      throw expected(what);
    }
    return value;
  }

  /** One of the constants, written in any letter case. */
  public <E extends Enum<E>> E choice(Class<E> type) {
    List<E> constants = List.of(type.getEnumConstants());
    List<String> names = constants.stream().map(c -> c.name().toLowerCase(Locale.ROOT)).toList();
    return as(
        oneOf(names),
        word -> {
          int index = names.indexOf(word.toLowerCase(Locale.ROOT));
          return index < 0 ? null : constants.get(index);
        });
  }

  public boolean flag() {
    return as(
        "true or false",
        word ->
            switch (word.toLowerCase(Locale.ROOT)) {
              case "true", "yes" -> Boolean.TRUE;
              case "false", "no" -> Boolean.FALSE;
              default -> null;
            });
  }

  /** The items of a list. Nothing is an empty list, and any other value a list of one. */
  public List<Yaml> items() {
    if (items != null) {
      return items;
    }
    return isNothing() ? List.of() : List.of(this);
  }

  /** The entries of a mapping, in the order written. Nothing is an empty mapping. */
  public Collection<Entry> entries(String what) {
    if (entries == null && !isNothing()) {
      throw expected(what);
    }
    return entries == null ? List.of() : entries.values();
  }

  /** Checks that this is a mapping with no other keys than these, and returns it. */
  public Yaml withKeys(String... keys) {
    List<String> known = List.of(keys);
    for (Entry entry : entries("a mapping with " + listed(known, "or"))) {
      if (!known.contains(entry.key.text)) {
        throw entry.key.expected(oneOf(known));
      }
    }
    return this;
  }

  /** The value of a key, or nothing. */
  public Yaml get(String key) {
    Entry entry = entries == null ? null : entries.get(key);
    return entry == null ? new Yaml(source, start, start, null, null, null) : entry.value;
  }

  /** The value of a key that must be there. */
  public Yaml require(String key) {
    if (!has(key)) {
      throw error("Expected the key '" + key + "', but found none");
    }
    return get(key);
  }

  /** Whether the key is written, with a value or without. */
  public boolean has(String key) {
    return entries != null && entries.containsKey(key);
  }

  /** This mapping with a key set. The new value keeps its place in its own file. */
  public Yaml with(Yaml key, Yaml value) {
    Map<String, Entry> changed = new LinkedHashMap<>(entries == null ? Map.of() : entries);
    changed.put(key.text("a key"), new Entry(key, value));
    return new Yaml(source, start, end, null, null, changed);
  }

  /** This mapping without some keys. */
  public Yaml without(Collection<String> keys) {
    Map<String, Entry> changed = new LinkedHashMap<>(entries == null ? Map.of() : entries);
    changed.keySet().removeAll(keys);
    return new Yaml(source, start, end, null, null, changed);
  }

  /** The one of these keys that is written. */
  public String onlyKey(String... keys) {
    List<String> found = Stream.of(keys).filter(this::has).toList();
    if (found.size() != 1) {
      throw error(
          "Expected exactly one of "
              + listed(List.of(keys), "or")
              + ", but found "
              + (found.isEmpty() ? "none" : listed(found, "and")));
    }
    return found.get(0);
  }

  /** Refuses keys that make no sense beside the rest, as in {@code refuse("beside 'is'", "at")}. */
  public void refuse(String circumstance, String... keys) {
    for (String key : keys) {
      Entry entry = entries == null ? null : entries.get(key);
      if (entry != null) {
        throw entry.key.error("Expected no '" + key + "' " + circumstance + ", but found one");
      }
    }
  }

  public YamlException expected(String what) {
    return error("Expected " + what + ", but found " + this);
  }

  public YamlException error(String reason) {
    return source.error(start, reason);
  }

  /**
   * An error at a line and column within the text. Quotes, escapes and folded lines shift the text
   * against the file, so the two are matched up by their visible characters.
   */
  public YamlException errorAt(int line, int column, String reason) {
    YamlText value = new YamlText(text == null ? "" : text);
    int offset = value.index(line, column);
    boolean block = source.at(start) == '|' || source.at(start) == '>';
    int next = block ? source.find('\n', start) : start + (isQuoted() ? 1 : 0);
    for (int index = 0; value.at(index) >= 0; index++) {
      int character = value.at(index);
      if (!Character.isWhitespace(character)) {
        int found = source.find(character, next);
        if (found >= end) {
          return error(reason);
        }
        if (index >= offset) {
          return source.error(found, reason);
        }
        next = found + 1;
      }
    }
    return source.error(next, reason);
  }

  /** Words for a choice among names, as in "one of a, b or c". */
  public static String oneOf(Collection<String> names) {
    return (names.size() > 2 ? "one of " : "") + listed(List.copyOf(names), "or");
  }

  private static String listed(List<String> names, String conjunction) {
    int last = names.size() - 1;
    return last < 1
        ? String.join("", names)
        : String.join(", ", names.subList(0, last)) + " " + conjunction + " " + names.get(last);
  }

  /** The value as an error message names it. */
  @Override
  public String toString() {
    if (text != null) {
      return "'" + Ascii.truncate(text.replace('\n', ' '), 60, "...") + "'";
    }
    if (items != null) {
      return items.isEmpty() ? "an empty list" : "a list";
    }
    return entries == null ? "nothing" : "a mapping";
  }
}
