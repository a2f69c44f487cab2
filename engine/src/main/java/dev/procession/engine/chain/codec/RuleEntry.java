package dev.procession.engine.chain.codec;

import static dev.procession.engine.event.RejectionReasons.expected;
import static dev.procession.engine.event.RejectionReasons.quoted;

import dev.procession.api.chain.Settings;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One {@code key: value} of a rule. Where nothing is written, the value is empty text. */
record RuleEntry(String key, Object value) {
  /** The entries of a mapping, or of a list of mappings, in the order written. */
  static List<RuleEntry> allOf(String setting, @Nullable Object written) {
    List<RuleEntry> entries = new ArrayList<>();
    if (written instanceof List<?> items) {
      // A key with nothing after it may have been left out, and a rule must not widen unseen.
      if (items.contains(Map.of())) {
        throw expected(
            "a value for each item under '" + setting + "'", "none; write \"\" for none");
      }
      items.forEach(item -> entries.addAll(allOf(setting, item)));
    } else if (written instanceof Map<?, ?> fields) {
      fields.forEach(
          (key, value) -> entries.add(new RuleEntry("" + key, value == null ? "" : value)));
    } else if (written != null && !written.equals("")) {
      throw expected("'key: value' under '" + setting + "'", quoted(written));
    }
    return entries;
  }

  List<RuleEntry> entries() {
    return allOf(key, value);
  }

  Settings settings() {
    Map<String, Object> values = new LinkedHashMap<>();
    entries().forEach(entry -> values.put(entry.key, entry.value));
    return new Settings(values);
  }

  String text() {
    return new Settings(Map.of(key, value)).text(key);
  }
}
