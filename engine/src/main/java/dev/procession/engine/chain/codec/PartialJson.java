package dev.procession.engine.chain.codec;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads as much of a JSON object as stands before its first mistake. */
public final class PartialJson {

  private PartialJson() {}

  /** The fields before the first mistake. Empty if the text does not begin an object. */
  public static Map<String, @Nullable Object> read(String text) {
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    try (JsonParser parser = JsonSplitter.SCANNER.createParser(text.replaceFirst("^\uFEFF", ""))) {
      if (parser.nextToken() == JsonToken.START_OBJECT) {
        readFields(parser, fields);
      }
    } catch (IOException | NumberFormatException broken) {
      // What came before the mistake still counts.
    }
    return fields;
  }

  private static void readFields(JsonParser parser, Map<String, @Nullable Object> fields)
      throws IOException {
    while (parser.nextToken() == JsonToken.FIELD_NAME) {
      String name = parser.currentName();
      parser.nextToken();
      readValue(parser, value -> fields.putIfAbsent(name, value));
    }
  }

  /** A map or list is handed over before it is filled, so that a mistake leaves its beginning. */
  private static void readValue(JsonParser parser, Consumer<@Nullable Object> holder)
      throws IOException {
    if (parser.hasToken(JsonToken.START_OBJECT)) {
      Map<String, @Nullable Object> fields = new LinkedHashMap<>();
      holder.accept(fields);
      readFields(parser, fields);
    } else if (parser.hasToken(JsonToken.START_ARRAY)) {
      List<@Nullable Object> items = new ArrayList<>();
      holder.accept(items);
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        readValue(parser, items::add);
      }
    } else if (parser.hasToken(JsonToken.VALUE_NUMBER_FLOAT)) {
      holder.accept(parser.isNaN() ? null : parser.getDecimalValue());
    } else {
      holder.accept(parser.getValueAsString());
    }
  }
}
