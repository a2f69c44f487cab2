package dev.procession.ejb.delivery.view;

import com.fasterxml.jackson.databind.ObjectMapper;
import org.apache.commons.io.function.Uncheck;

/**
 * The message in the outbox that asks for a view's mail. It holds no figure and names no instance,
 * since the mail is computed when it is sent.
 *
 * @param id becomes that of the mail
 * @param patientUntil the epoch second up to which it waits for a server that is behind
 */
record MailOrder(long destination, String id, long patientUntil) {
  private static final ObjectMapper JSON = new ObjectMapper();

  static MailOrder of(String json) {
    return Uncheck.get(() -> JSON.readValue(json, MailOrder.class));
  }

  String json() {
    return JSON.valueToTree(this).toString();
  }
}
