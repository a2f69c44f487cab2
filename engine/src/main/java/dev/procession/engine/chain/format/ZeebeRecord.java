package dev.procession.engine.chain.format;

import static dev.procession.engine.chain.format.EngineEvent.required;
import static dev.procession.engine.event.RejectionReasons.expected;
import static dev.procession.engine.event.RejectionReasons.quoted;

import com.google.common.base.Ascii;
import com.google.common.primitives.Longs;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;

/** The fields of one exported record. What is absent reads as empty text. */
record ZeebeRecord(Map<?, ?> fields) {
  String text(String name) {
    return Objects.toString(fields.get(name), "");
  }

  /** One of Zeebe's constants. */
  String word(String name) {
    return Ascii.toUpperCase(required("a Zeebe record, with '" + name + "'", text(name)));
  }

  String number(String name) {
    return whole(name, text(name));
  }

  /** Whether it is a fact, and no command or rejection. */
  boolean isEvent() {
    return text("recordType").isEmpty() || word("recordType").equals("EVENT");
  }

  Instant time() {
    String text = text("timestamp");
    Long millis = Longs.tryParse(text);
    return millis == null ? EngineEvent.timeOf("'timestamp'", text) : Instant.ofEpochMilli(millis);
  }

  Map<?, ?> values() {
    return fields.get("value") instanceof Map<?, ?> values ? values : Map.of();
  }

  String value(String name) {
    return Objects.toString(values().get(name), "");
  }

  String requiredValue(String name) {
    return required("'value." + name + "'", value(name));
  }

  String numberValue(String name) {
    return whole("value." + name, value(name));
  }

  String header(String name) {
    return values().get("customHeaders") instanceof Map<?, ?> headers
        ? Objects.toString(headers.get(name), "")
        : "";
  }

  /** Before version 1.0 a process was called a workflow. */
  String instance() {
    String old = value("workflowInstanceKey");
    return whole("value.processInstanceKey", old.isEmpty() ? value("processInstanceKey") : old);
  }

  /** A key that has passed through a floating-point number may be another instance's. */
  private static String whole(String name, String text) {
    if (Longs.tryParse(required("'" + name + "'", text)) == null) {
      throw expected("'" + name + "' to be a whole number", quoted(text));
    }
    return text;
  }
}
