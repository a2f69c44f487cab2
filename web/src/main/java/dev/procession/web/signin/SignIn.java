package dev.procession.web.signin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.procession.ejb.user.Passwords;
import dev.procession.ejb.user.Role;
import dev.procession.ejb.user.Tokens;
import dev.procession.ejb.user.TooManyGuessesException;
import dev.procession.ejb.user.User;
import dev.procession.web.http.Refusal;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.security.enterprise.AuthenticationStatus;
import jakarta.security.enterprise.authentication.mechanism.http.HttpAuthenticationMechanism;
import jakarta.security.enterprise.authentication.mechanism.http.HttpMessageContext;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.Response.Status;
import java.net.URLEncoder;
import java.util.Base64;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.function.Uncheck;

/**
 * Authenticates every request. All but a few open addresses need HTTP Basic, a bearer token, or the
 * session cookie that {@code POST /login} gives.
 */
@ApplicationScoped
public class SignIn implements HttpAuthenticationMechanism {
  /** Matched against the address as it was sent, so no escape or dot segment can lead elsewhere. */
  private static final Pattern OPEN =
      Pattern.compile("/login|/(health|assets|webjars)(/\\w[\\w.-]{0,99}){1,10}");

  private static final Pattern AUTHORIZATION =
      Pattern.compile("(?i)Basic +(?<basic>[a-z0-9+/]+)=*|Bearer +(?<bearer>\\S+)");

  /** A path on this server. Browsers read {@code //host} and {@code /\host} as another one. */
  private static final Pattern LOCAL_ADDRESS = Pattern.compile("/(?![/\\\\])\\p{Graph}*");

  private static final long LONGEST_FORM = 65_536;

  @Inject private Passwords passwords;
  @Inject private Tokens tokens;

  @Override
  public AuthenticationStatus validateRequest(
      HttpServletRequest request, HttpServletResponse response, HttpMessageContext context) {
    try {
      return decide(request, context);
    } catch (RuntimeException e) {
      Caller.refuse(request, e);
      return context.doNothing();
    }
  }

  private AuthenticationStatus decide(HttpServletRequest request, HttpMessageContext context) {
    RequestOrigin origin = RequestOrigin.of(request);
    boolean reads = Set.of("GET", "HEAD", "OPTIONS").contains(request.getMethod());
    if (!reads && origin == RequestOrigin.OTHER_SITE) {
      throw forgery();
    }
    String path = request.getRequestURI();
    if (!reads && path.equals("/login")) {
      return logIn(request, context);
    }
    if (!reads && path.equals("/logout")) {
      SessionCookie.read(request).ifPresent(tokens::endSession);
      SessionCookie.clear(request, context.getResponse());
      return seeOther(context, "/login");
    }
    if (reads && OPEN.matcher(path).matches()) {
      return context.doNothing();
    }
    String authorization = request.getHeader(HttpHeaders.AUTHORIZATION);
    Optional<User> user =
        authorization == null
            ? SessionCookie.read(request).flatMap(tokens::userOf)
            : userOf(authorization, request.getRemoteAddr());
    if (user.isEmpty()) {
      return challenge(request, context);
    }
    if (!reads && authorization == null && origin != RequestOrigin.OWN_PAGE) {
      throw forgery();
    }
    if (authorization == null && !isApi(request) && !user.get().is(Role.VIEWER)) {
      throw SignInRefusal.producer(user.get().name(), addressOf(request));
    }
    Caller.admit(request, user.get());
    return context.notifyContainerAboutLogin(user.get().name(), Role.within(user.get().role()));
  }

  private Optional<User> userOf(String authorization, String address) {
    Matcher parts = AUTHORIZATION.matcher(authorization);
    if (!parts.matches()) {
      return Optional.empty();
    }
    String basic = parts.group("basic");
    if (basic == null) {
      return tokens.userOf(parts.group("bearer"));
    }
    if (basic.length() % 4 == 1) {
      return Optional.empty();
    }
    String[] pair = new String(Base64.getDecoder().decode(basic), UTF_8).split(":", 2);
    return pair.length == 2 ? passwords.check(pair[0], pair[1], address) : Optional.empty();
  }

  private AuthenticationStatus logIn(HttpServletRequest request, HttpMessageContext context) {
    // The server reads a form into memory, and sets no limit of its own.
    if (request.getContentLengthLong() < 0 || request.getContentLengthLong() > LONGEST_FORM) {
      throw Refusal.badRequest("Expected a form with a Content-Length of at most " + LONGEST_FORM);
    }
    String next =
        Optional.ofNullable(request.getParameter("next"))
            .filter(LOCAL_ADDRESS.asMatchPredicate())
            .orElse("/");
    String name = requireNonNullElse(request.getParameter("user"), "").strip();
    String password = requireNonNullElse(request.getParameter("password"), "");
    Optional<User> user;
    try {
      user = passwords.check(name, password, request.getRemoteAddr());
    } catch (TooManyGuessesException e) {
      throw SignInRefusal.lockedOut(e, name, next);
    }
    if (user.isEmpty()) {
      return seeOther(context, "/login?failed=1&next=" + URLEncoder.encode(next, UTF_8));
    }
    if (!user.get().is(Role.VIEWER)) {
      throw SignInRefusal.producer(name, next);
    }
    String secret = tokens.beginSession(user.get().name(), SessionCookie.LIFE);
    SessionCookie.write(request, context.getResponse(), secret);
    return seeOther(context, next);
  }

  private static AuthenticationStatus challenge(
      HttpServletRequest request, HttpMessageContext context) {
    if (!isApi(request)) {
      return seeOther(context, "/login?next=" + URLEncoder.encode(addressOf(request), UTF_8));
    }
    // A browser would answer this with a dialog over the page whose session has run out.
    if (RequestOrigin.of(request) != RequestOrigin.OWN_PAGE) {
      context
          .getResponse()
          .setHeader(HttpHeaders.WWW_AUTHENTICATE, "Basic realm=\"Procession\", charset=\"UTF-8\"");
    }
    throw new Refusal(
        Status.UNAUTHORIZED, "Expected a valid user and password (HTTP Basic) or bearer token");
  }

  private static boolean isApi(HttpServletRequest request) {
    return request.getRequestURI().matches("/api(/.*)?");
  }

  private static String addressOf(HttpServletRequest request) {
    String query = request.getQueryString();
    return request.getRequestURI() + (query == null ? "" : "?" + query);
  }

  private static Refusal forgery() {
    return Refusal.forbidden("A browser may change something only from this server's own pages");
  }

  private static AuthenticationStatus seeOther(HttpMessageContext context, String address) {
    HttpServletResponse response = context.getResponse();
    response.setStatus(HttpServletResponse.SC_SEE_OTHER);
    response.setHeader(HttpHeaders.LOCATION, address);
    response.setContentLength(0);
    Uncheck.run(response::flushBuffer);
    return AuthenticationStatus.SEND_CONTINUE;
  }
}
