package dev.procession.web.http;

import com.fasterxml.jackson.annotation.JsonInclude;
import jakarta.ws.rs.core.Response.StatusType;
import org.jspecify.annotations.Nullable;

/**
 * The details of an error, as in RFC 9457.
 *
 * @param confirm the value of {@code confirm} with which the same request would go through
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Problem(
    String type, String title, int status, String detail, @Nullable String confirm) {
  public static final String MEDIA_TYPE = "application/problem+json";

  public static Problem of(StatusType status, String detail) {
    return new Problem(
        "about:blank", status.getReasonPhrase(), status.getStatusCode(), detail, null);
  }

  public Problem confirmedBy(String value) {
    return new Problem(type, title, status, detail, value);
  }
}
