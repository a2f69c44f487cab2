package dev.procession.ejb.delivery.alert;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/** An alert or its withdrawal, as {@link AlertReceivers} writes it into the outbox. */
record AlertMessage(
    long id,
    String process,
    @Nullable String instance,
    String trigger,
    String time,
    String message,
    boolean withdrawn) {
  private static final ObjectMapper JSON = new ObjectMapper();

  static AlertMessage of(String json) {
    try {
      return JSON.readValue(json, AlertMessage.class);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }
}
