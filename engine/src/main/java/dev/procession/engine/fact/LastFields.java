package dev.procession.engine.fact;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.procession.engine.field.DataReader;
import dev.procession.engine.field.Spelling;
import dev.procession.engine.model.filter.Fields;
import dev.procession.engine.state.StateReader;
import dev.procession.engine.state.StateWriter;
import java.io.IOException;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The last value that an instance's events gave each top-level field. For one thread. */
final class LastFields {
  private static final int LONGEST_NAME = 200;

  private final Map<String, Written> byName = new LinkedHashMap<>();

  /** Learning asks for the values after each event, so one that stays is read only once. */
  private static final class Written {
    final String text;
    final boolean quoted;
    Map.@Nullable Entry<String, FieldValue> read;

    Written(String text, boolean quoted) {
      this.text = text;
      this.quoted = quoted;
    }
  }

  /** Objects, lists and absent values are no value, and leave the last one standing. */
  void add(@Nullable String data) {
    if (data == null) {
      return;
    }
    try (JsonParser parser = DataReader.JSON.createParser(data)) {
      if (parser.nextToken() == JsonToken.START_OBJECT) {
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
          JsonToken token = parser.nextToken();
          if (token.isStructStart()) {
            parser.skipChildren();
          } else if (token != JsonToken.VALUE_NULL) {
            put(name, parser.getText(), token == JsonToken.VALUE_STRING);
          }
        }
      }
    } catch (IOException notJson) {
      // Such data has no further fields. Only a model that declares one makes a fault of it.
    }
  }

  private void put(String name, String text, boolean quoted) {
    if (!text.isEmpty()
        && !text.equals("NaN")
        && !text.equals("nan")
        && !name.isEmpty()
        && name.length() <= LONGEST_NAME
        && (byName.size() < Fields.MOST || byName.containsKey(name))) {
      byName.merge(
          name,
          new Written(text, quoted),
          (old, fresh) -> old.quoted == quoted && old.text.equals(text) ? old : fresh);
    }
  }

  /** By their names in filters, such as {@code data.category}. */
  Map<String, FieldValue> values(ZoneId zone) {
    Map<String, FieldValue> values = new LinkedHashMap<>();
    byName.forEach(
        (name, written) -> {
          if (written.read == null) {
            written.read =
                Map.entry(
                    Fields.PREFIX + Spelling.storable(name),
                    FieldValue.of(written.text, written.quoted, zone));
          }
          values.put(written.read.getKey(), written.read.getValue());
        });
    return values;
  }

  void write(StateWriter out) {
    out.number(byName.size());
    byName.forEach(
        (name, written) -> {
          out.text(Spelling.storable(name));
          out.text(Spelling.storable(written.text));
          out.flag(written.quoted);
        });
  }

  void read(StateReader in) {
    for (int left = in.count(); left > 0; left--) {
      byName.put(in.text(), new Written(in.text(), in.flag()));
    }
  }
}
