package dev.procession.api.chain;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A plug-in's part of {@code connectivity.yaml}, with its variables filled in. A value is text, a
 * {@code List} or a {@code Map}. Asking for what is not there throws an {@link
 * IllegalArgumentException} whose message is written for the operator.
 */
public record Settings(Map<String, ?> values) {
  public Settings {
    values = Collections.unmodifiableMap(new LinkedHashMap<>(values));
  }

  /** Checks that there are no other keys than these, and returns the settings. */
  public Settings withKeys(String... keys) {
    for (String key : values.keySet()) {
      if (!List.of(keys).contains(key)) {
        throw new IllegalArgumentException(
            keys.length == 0
                ? "Expected no settings, but found '" + key + "'"
                : "Expected one of the settings %s, but found '%s'"
                    .formatted(String.join(", ", keys), key));
      }
    }
    return this;
  }

  public boolean has(String key) {
    return values.containsKey(key);
  }

  /** Text that must be there. */
  public String text(String key) {
    if (!has(key)) {
      throw new IllegalArgumentException("Expected the setting '" + key + "', but found none");
    }
    return text(key, "");
  }

  public String text(String key, String otherwise) {
    Object value = values.get(key);
    return value == null ? otherwise : textOf(key, value);
  }

  public long number(String key, long otherwise) {
    String text = text(key, Long.toString(otherwise)).strip();
    try {
      return Long.parseLong(text);
    } catch (NumberFormatException e) {
      throw expected(key, "a whole number", "'" + text + "'");
    }
  }

  public boolean flag(String key, boolean otherwise) {
    String text = text(key, Boolean.toString(otherwise));
    return switch (text.strip().toLowerCase(Locale.ROOT)) {
      case "true", "yes", "on" -> true;
      case "false", "no", "off" -> false;
      default -> throw expected(key, "true or false", "'" + text + "'");
    };
  }

  /** A list of texts. A single text gives a list of one, and an absent value an empty list. */
  public List<String> texts(String key) {
    return items(key).stream().map(item -> textOf(key, item)).toList();
  }

  /** A mapping, in the order written. An absent value gives an empty mapping. */
  public Settings section(String key) {
    Object value = values.get(key);
    return isNothing(value) ? new Settings(Map.of()) : sectionOf(key, requireNonNull(value));
  }

  /** A list of mappings. */
  public List<Settings> sections(String key) {
    return items(key).stream().map(item -> sectionOf(key, item)).toList();
  }

  private List<?> items(String key) {
    Object value = values.get(key);
    return value instanceof List<?> items
        ? items
        : isNothing(value) ? List.of() : List.of(requireNonNull(value));
  }

  /** A key that is written with no value has empty text. */
  private static boolean isNothing(@Nullable Object value) {
    return value == null || value.equals("");
  }

  private static String textOf(String key, Object value) {
    if (value instanceof List || value instanceof Map) {
      throw expected(key, "text", value instanceof List ? "a list" : "a mapping");
    }
    return value.toString();
  }

  private static Settings sectionOf(String key, Object value) {
    if (!(value instanceof Map<?, ?> entries)) {
      throw expected(key, "a mapping", value instanceof List ? "a list" : "text");
    }
    Map<String, Object> named = new LinkedHashMap<>();
    entries.forEach((name, entry) -> named.put(name.toString(), entry));
    return new Settings(named);
  }

  private static IllegalArgumentException expected(String key, String what, String found) {
    return new IllegalArgumentException(
        "Expected '%s' to be %s, but found %s".formatted(key, what, found));
  }

  /** Only the keys, since a value may be a password. */
  @Override
  public String toString() {
    return values.keySet().toString();
  }
}
