package dev.procession.web.signin;

import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.time.Duration;
import java.util.Optional;
import java.util.stream.Stream;

/** The cookie that holds a session's secret. */
final class SessionCookie {
  static final Duration LIFE = Duration.ofDays(7);

  private SessionCookie() {}

  static Optional<String> read(HttpServletRequest request) {
    return Stream.ofNullable(request.getCookies())
        .flatMap(Stream::of)
        .filter(cookie -> cookie.getName().equals(name(request)))
        .map(Cookie::getValue)
        .findFirst();
  }

  static void write(HttpServletRequest request, HttpServletResponse response, String secret) {
    set(request, response, secret, LIFE);
  }

  static void clear(HttpServletRequest request, HttpServletResponse response) {
    set(request, response, "", Duration.ZERO);
  }

  private static void set(
      HttpServletRequest request, HttpServletResponse response, String value, Duration life) {
    // Behind a proxy that ends TLS, only the Origin header shows that the browser uses TLS.
    boolean tls =
        request.isSecure() || String.valueOf(request.getHeader("Origin")).startsWith("https:");
    response.addHeader(
        "Set-Cookie",
        "%s=%s; Path=/; Max-Age=%s; HttpOnly; SameSite=Lax%s"
            .formatted(name(request), value, life.toSeconds(), tls ? "; Secure" : ""));
  }

  /** Browsers share cookies among a host's ports, and two servers may run side by side. */
  private static String name(HttpServletRequest request) {
    return "procession-" + request.getServerPort();
  }
}
