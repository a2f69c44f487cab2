package dev.procession.web.http;

import static java.util.stream.Collectors.toUnmodifiableSet;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.procession.ejb.store.Precondition;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.ws.rs.core.HttpHeaders;
import java.util.Collections;
import java.util.Set;

/** Reads a request's {@code If-Match} and {@code If-None-Match}. */
public final class Preconditions {
  private static final Splitter TAGS = Splitter.on(',').trimResults();
  private static final CharMatcher QUOTE = CharMatcher.is('"');

  private Preconditions() {}

  public static Precondition of(HttpServletRequest request) {
    return new Precondition(
        versions(request, HttpHeaders.IF_MATCH), versions(request, HttpHeaders.IF_NONE_MATCH));
  }

  /** A proxy that compresses answers marks their tags as weak, which changes no version. */
  private static Set<String> versions(HttpServletRequest request, String header) {
    return Collections.list(request.getHeaders(header)).stream()
        .flatMap(TAGS::splitToStream)
        .map(tag -> QUOTE.trimFrom(tag.replaceFirst("^W/", "")))
        .collect(toUnmodifiableSet());
  }
}
