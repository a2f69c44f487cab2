package dev.procession.ejb.work.projection;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.procession.engine.instance.Fault;
import dev.procession.engine.instance.Instance;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The JSON columns of an instance's row. */
final class InstanceJson {
  private static final JsonFactory JSON = new JsonFactory();

  private InstanceJson() {}

  static String values(Instance instance) {
    return write(instance.values().values());
  }

  static @Nullable String fault(Instance instance) {
    Fault fault = instance.fault();
    if (fault == null) {
      return null;
    }
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    fields.put("position", fault.at().position());
    fields.put("source", fault.event().source());
    fields.put("id", fault.event().id());
    fields.put("type", fault.type());
    fields.put("place", fault.place());
    fields.put("reason", fault.reason());
    return write(fields);
  }

  private static String write(Map<String, @Nullable Object> fields) {
    StringWriter text = new StringWriter(160);
    try (JsonGenerator json = JSON.createGenerator(text)) {
      json.writeStartObject();
      for (Map.Entry<String, @Nullable Object> field : fields.entrySet()) {
        json.writeFieldName(field.getKey());
        write(json, field.getValue());
      }
      json.writeEndObject();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  private static void write(JsonGenerator json, @Nullable Object value) throws IOException {
    if (value instanceof BigDecimal decimal) {
      json.writeNumber(decimal);
    } else if (value == null || value instanceof Number || value instanceof Boolean) {
      json.writeObject(value);
    } else {
      // jsonb has no way to hold a NUL.
      json.writeString(value.toString().replace('\0', '\uFFFD'));
    }
  }
}
