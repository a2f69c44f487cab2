package dev.procession.engine.event;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.base.CharMatcher;
import com.google.common.io.ByteSource;
import dev.procession.api.Event;
import java.io.IOException;
import java.io.InputStream;
import java.util.Base64;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.function.Uncheck;

/**
 * What an engine says with the event {@code ProcessDeployed}. That belongs to no instance.
 *
 * @param definition the engine's ID of the definition
 * @param bpmnProcess its ID in the file; empty where the event names none
 * @param packed the file as it came, which may be compressed
 */
public record DefinitionEvent(
    String definition, int version, String bpmnProcess, ByteSource packed) {
  public static final String TYPE = "ProcessDeployed";

  /** The attribute that names a definition, here and in the events of its instances. */
  public static final String ATTRIBUTE = "definition";

  private static final ObjectMapper JSON = new ObjectMapper();
  private static final ByteSource GZIP = ByteSource.wrap(new byte[] {0x1f, (byte) 0x8b});
  private static final Pattern DECLARATION = Pattern.compile("^\uFEFF?\\s*<\\?xml\\s[^>]*>");

  /** An event of this type that names an instance or a channel is an ordinary one. */
  public static boolean is(Event event) {
    return event.type().equals(TYPE)
        && event.extensions().containsKey(ATTRIBUTE)
        && event.channel() == null
        && CloudEvents.instanceOf(event) == null;
  }

  /** Reads an event that {@link #is} one, or throws an {@link InvalidEventException}. */
  public static DefinitionEvent read(Event event) {
    Limits.check(event);
    String definition = String.valueOf(event.extensions().get(ATTRIBUTE));
    Limits.checkName(ATTRIBUTE, definition);
    if (definition.isEmpty()) {
      throw new InvalidEventException(
          "Expected the definition's ID in 'definition', but found none");
    }
    JsonNode data = Uncheck.get(() -> JSON.readTree(requireNonNullElse(event.data(), "{}")));
    JsonNode version = data.path("version");
    if (!version.isInt() || version.asInt() < 0) {
      throw new InvalidEventException(
          "Expected the definition's version as a whole number in 'data.version'");
    }
    return new DefinitionEvent(
        definition, version.asInt(), data.path("bpmnProcess").asText(""), packedIn(data));
  }

  /** The file, unpacked at each reading. A few bytes may unpack to any length, so this cuts it. */
  public ByteSource file(int mostBytes) {
    return new ByteSource() {
      @Override
      public InputStream openStream() throws IOException {
        InputStream in = packed.openStream();
        return packed.slice(0, 2).contentEquals(GZIP) ? new GZIPInputStream(in) : in;
      }
    }.slice(0, mostBytes);
  }

  private static ByteSource packedIn(JsonNode data) {
    if (data.path("xml").isTextual()) {
      // The text is decoded already, so the encoding that it declares no longer holds.
      String text = DECLARATION.matcher(data.path("xml").asText()).replaceFirst("");
      return ByteSource.wrap(text.stripLeading().getBytes(UTF_8));
    }
    if (!data.path("base64").isTextual()) {
      throw new InvalidEventException("Expected the BPMN file in 'data.xml' or 'data.base64'");
    }
    try {
      return ByteSource.wrap(
          Base64.getDecoder()
              .decode(CharMatcher.whitespace().removeFrom(data.path("base64").asText())));
    } catch (IllegalArgumentException e) {
      throw new InvalidEventException("Expected Base64 in 'data.base64': " + e.getMessage());
    }
  }
}
