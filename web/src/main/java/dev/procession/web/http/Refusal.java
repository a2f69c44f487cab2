package dev.procession.web.http;

import jakarta.ws.rs.core.Response.Status;

/** Ends a request with an error whose message is fit to show to the caller. */
public final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final Status status;

  public Refusal(Status status, String detail) {
    super(detail, null, false, false);
    this.status = status;
  }

  public static Refusal badRequest(String detail) {
    return new Refusal(Status.BAD_REQUEST, detail);
  }

  public static Refusal notFound(String detail) {
    return new Refusal(Status.NOT_FOUND, detail);
  }

  public static Refusal forbidden(String detail) {
    return new Refusal(Status.FORBIDDEN, detail);
  }

  public Status status() {
    return status;
  }
}
