package dev.procession.web.http;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.cfg.EnumFeature;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.time.Instant;
import org.apache.commons.io.function.Uncheck;

/** JSON as the API speaks it: exact numbers with no exponent, and times in RFC 3339. */
public final class Json {
  private static final JsonSerializer<Double> DOUBLES =
      new JsonSerializer<>() {
        @Override
        public void serialize(Double value, JsonGenerator out, SerializerProvider provider)
            throws IOException {
          if (Double.isFinite(value)) {
            provider.defaultSerializeValue(BigDecimal.valueOf(value), out);
          } else {
            out.writeNumber(value);
          }
        }
      };

  private static final ObjectMapper MAPPER =
      JsonMapper.builder()
          .addModule(
              new SimpleModule()
                  .addSerializer(Instant.class, ToStringSerializer.instance)
                  .addSerializer(Double.class, DOUBLES)
                  .addSerializer(double.class, DOUBLES)
                  .addSerializer(BigDecimal.class, new PlainDecimals()))
          .enable(EnumFeature.WRITE_ENUMS_TO_LOWERCASE)
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
          .enable(StreamWriteFeature.WRITE_BIGDECIMAL_AS_PLAIN)
          .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
          .build();

  static {
    // Only stored JSON is read here, and the database writes its numbers out in full.
    MAPPER
        .getFactory()
        .setStreamReadConstraints(
            StreamReadConstraints.builder().maxNumberLength(Integer.MAX_VALUE).build());
  }

  private Json() {}

  /** Reads JSON that the server wrote itself. */
  public static JsonNode read(String stored) {
    return Uncheck.get(() -> MAPPER.readTree(stored));
  }

  public static String write(Object value) {
    return Uncheck.get(() -> MAPPER.writeValueAsString(value));
  }

  static void write(Object value, OutputStream out) throws IOException {
    MAPPER.writeValue(out, value);
  }

  private static final class PlainDecimals extends JsonSerializer<BigDecimal> {
    @Override
    public void serialize(BigDecimal value, JsonGenerator out, SerializerProvider unused)
        throws IOException {
      out.writeNumber(value.stripTrailingZeros().toPlainString());
    }
  }
}
