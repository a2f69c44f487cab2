package dev.procession.web.chain;

import com.google.common.base.Ascii;
import com.google.common.collect.Maps;
import dev.procession.api.chain.Receipt;
import dev.procession.ejb.intake.ChainOperations;
import dev.procession.engine.chain.HttpTransport;
import dev.procession.engine.event.Limits;
import dev.procession.web.http.Bodies;
import dev.procession.web.http.Refusal;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.ws.rs.core.UriInfo;
import java.io.IOException;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;

/** Hands a request to a chain's HTTP transport. */
public final class ChainFeed {
  private ChainFeed() {}

  /** Returns once the body is durable. */
  public static Receipt into(
      ChainOperations chains, String name, HttpServletRequest request, UriInfo address)
      throws IOException {
    HttpTransport transport =
        chains
            .httpOf(name)
            .orElseThrow(
                () -> Refusal.notFound("There is no chain '" + name + "' with the HTTP transport"));
    Map<String, String> headers = new HashMap<>();
    for (String header : Collections.list(request.getHeaderNames())) {
      headers.put(Ascii.toLowerCase(header), request.getHeader(header));
    }
    Map<String, String> query =
        Map.copyOf(
            Maps.transformValues(address.getQueryParameters(), all -> String.join(",", all)));
    return Bodies.use(
        request,
        Limits.MESSAGE_BYTES,
        "a request or message",
        body -> ChainOperations.await(transport.receive(body, headers, query)));
  }
}
