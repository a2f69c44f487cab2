package dev.procession.web.signin;

import jakarta.servlet.http.HttpServletRequest;

/** Who made a request, by headers that browsers set and pages cannot. This is the CSRF defence. */
enum RequestOrigin {
  OWN_PAGE,
  OTHER_SITE,
  /** A program, or an address that the user typed. */
  NO_PAGE;

  static RequestOrigin of(HttpServletRequest request) {
    String site = request.getHeader("Sec-Fetch-Site");
    if (site != null) {
      return switch (site) {
        case "same-origin" -> OWN_PAGE;
        case "none" -> NO_PAGE;
        default -> OTHER_SITE;
      };
    }
    // Browsers send that header only over TLS or to the local machine.
    String origin = request.getHeader("Origin");
    if (origin == null) {
      return NO_PAGE;
    }
    return origin.replaceFirst("^https?://", "").equalsIgnoreCase(request.getHeader("Host"))
        ? OWN_PAGE
        : OTHER_SITE;
  }
}
