package dev.procession.web.model;

import com.google.common.base.Ascii;
import com.google.common.primitives.Longs;
import dev.procession.ejb.catalog.ChangeRequest;
import dev.procession.web.http.Parameters;
import dev.procession.web.http.Preconditions;
import dev.procession.web.http.Refusal;
import jakarta.servlet.http.HttpServletRequest;
import org.jspecify.annotations.Nullable;

/** Reads who asks for a deployment or a KPI edit, and on what terms. */
public final class ChangeRequests {
  private ChangeRequests() {}

  public static ChangeRequest of(HttpServletRequest request, Parameters parameters) {
    return new ChangeRequest(
        request.getRemoteUser(), Preconditions.of(request), agreedLoss(parameters.text("confirm")));
  }

  private static long agreedLoss(@Nullable String confirm) {
    if (confirm == null || Ascii.equalsIgnoreCase(confirm, "false")) {
      return 0;
    }
    if (Ascii.equalsIgnoreCase(confirm, "true")) {
      return ChangeRequest.ANY_LOSS;
    }
    Long count = Longs.tryParse(confirm);
    if (count == null || count < 0) {
      throw Refusal.badRequest(
          "Expected 'confirm' to be true, or the count that a 409 gave, but found '"
              + confirm
              + "'");
    }
    return count;
  }
}
