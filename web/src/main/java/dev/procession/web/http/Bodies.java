package dev.procession.web.http;

import com.google.common.primitives.Bytes;
import com.google.common.util.concurrent.Uninterruptibles;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.ws.rs.core.Response.Status;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.function.Function;

/** Reads request bodies into memory, never past their limit, and only one large one at a time. */
public final class Bodies {
  private static final int SMALL_BYTES = 2 << 20;
  private static final Duration LONGEST_WAIT = Duration.ofSeconds(30);
  private static final Semaphore LARGE_BODY_PERMIT = new Semaphore(1, true);

  private Bodies() {}

  /**
   * Reads a whole body and applies a function to it. A body whose Content-Length is over the limit
   * is refused unread.
   *
   * @param limit in bytes, and a whole number of MiB
   * @param what what the limit is for, such as "a model"
   */
  public static <T> T use(
      HttpServletRequest request, int limit, String what, Function<byte[], T> action)
      throws IOException {
    check(request.getContentLengthLong(), limit, what);
    InputStream body = request.getInputStream();
    byte[] head = body.readNBytes(SMALL_BYTES);
    check(head.length, limit, what);
    if (head.length < SMALL_BYTES) {
      return action.apply(head);
    }
    if (!Uninterruptibles.tryAcquireUninterruptibly(LARGE_BODY_PERMIT, LONGEST_WAIT)) {
      throw new Refusal(
          Status.SERVICE_UNAVAILABLE,
          "The server is busy with other large requests; send this one again, or in smaller parts");
    }
    try {
      byte[] whole = Bytes.concat(head, body.readNBytes(limit + 1 - head.length));
      check(whole.length, limit, what);
      return action.apply(whole);
    } finally {
      LARGE_BODY_PERMIT.release();
    }
  }

  private static void check(long bytes, int limit, String what) {
    if (bytes > limit) {
      throw new Refusal(
          Status.REQUEST_ENTITY_TOO_LARGE,
          "The request is over the limit of " + (limit >> 20) + " MiB for " + what);
    }
  }
}
