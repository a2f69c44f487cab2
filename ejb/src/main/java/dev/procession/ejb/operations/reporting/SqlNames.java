package dev.procession.ejb.operations.reporting;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Utf8;
import com.google.common.hash.Hashing;

/** Makes identifiers for PostgreSQL of users' names. */
final class SqlNames {
  /** PostgreSQL cuts an identifier to this length. */
  private static final int MOST_BYTES = 63;

  private SqlNames() {}

  /** The name itself or, if that is too long, its beginning and a hash of the whole. */
  static String fitted(String name) {
    if (Utf8.encodedLength(name) <= MOST_BYTES) {
      return name;
    }
    String suffix = "_" + hash(name).substring(0, 8);
    String start = name;
    while (Utf8.encodedLength(start) > MOST_BYTES - suffix.length()) {
      start = start.substring(0, start.offsetByCodePoints(start.length(), -1));
    }
    return start + suffix;
  }

  static String quoted(String identifier) {
    return '"' + identifier.replace("\"", "\"\"") + '"';
  }

  static String hash(String text) {
    return Hashing.sha256().hashString(text, UTF_8).toString();
  }
}
