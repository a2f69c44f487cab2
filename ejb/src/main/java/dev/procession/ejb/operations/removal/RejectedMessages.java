package dev.procession.ejb.operations.removal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import dev.procession.ejb.store.Sql;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds and deletes rejected messages, within one transaction. Lists of IDs rise. */
record RejectedMessages(Sql sql) {
  private static final int ROWS_A_STATEMENT = 10_000;
  private static final String OF_PROCESS =
      """
      SELECT DISTINCT rejected_id FROM rejected_addressee
      WHERE (process = ? OR source = ANY (?::text[])) %s ORDER BY rejected_id
      """;

  /** Those that are about a process, as they came or as they were mended. */
  List<Long> ofProcess(MessageOwner owner) {
    return sql.list(
        OF_PROCESS.formatted(""), row -> row.getLong(1), owner.process(), owner.sources());
  }

  List<Long> ofInstance(MessageOwner owner, String instance) {
    return sql.list(
        OF_PROCESS.formatted("AND instance = ?"),
        row -> row.getLong(1),
        owner.process(),
        owner.sources(),
        instance);
  }

  List<Long> settledOf(MessageOwner owner, Collection<String> instances) {
    return sql.list(
        OF_PROCESS.formatted(
            "AND instance = ANY (?::text[]) AND (SELECT settled FROM rejected WHERE id = rejected_id)"),
        row -> row.getLong(1),
        owner.process(),
        owner.sources(),
        instances.toArray(String[]::new));
  }

  /**
   * The first of those after an ID that have a name anywhere, as a whole word. It reads all
   * messages, so the caller must not hold a process's row.
   */
  List<Long> mentioning(String name, long after, int most) {
    Pattern word =
        Pattern.compile("(?<![\\p{L}\\p{N}])" + asItIsOrInJson(name) + "(?![\\p{L}\\p{N}])");
    String part = OutboxRemoval.plainPart(name);
    List<Long> ids = new ArrayList<>();
    sql.streamWhile(
        """
        SELECT r.id, body, metadata, coalesce(replacement, ''), reason
        FROM rejected r LEFT JOIN repair ON rejected_id = r.id
        WHERE r.id > ?
          AND (position(? IN body) > 0 OR strpos(concat(metadata, replacement, reason), ?) > 0)
        ORDER BY r.id
        """,
        row -> {
          String body = new String(row.getBytes(2), UTF_8);
          if (Stream.of(body, row.getString(3), row.getString(4), row.getString(5))
              .anyMatch(text -> word.matcher(text).find())) {
            ids.add(row.getLong(1));
          }
          return ids.size() < most;
        },
        after,
        part.getBytes(UTF_8),
        part);
    return ids;
  }

  /**
   * A pattern for a name, of which a writer of JSON may have escaped any sign or accented letter.
   */
  private static String asItIsOrInJson(String name) {
    return name.codePoints()
        .mapToObj(Character::toString)
        .map(
            sign ->
                "(?:\\\\?%s|(?i:%s))"
                    .formatted(
                        Pattern.quote(sign),
                        sign.chars().mapToObj("\\\\u%04x"::formatted).collect(joining())))
        .collect(joining());
  }

  /** Deletes messages with their repairs, and returns how many were still there. */
  int delete(List<Long> ids) {
    int deleted = 0;
    for (List<Long> part : Lists.partition(ids, ROWS_A_STATEMENT)) {
      Object array = part.toArray(Long[]::new);
      // So that nobody records a repair between the two deletions.
      sql.each("SELECT FROM rejected WHERE id = ANY (?) ORDER BY id FOR UPDATE", row -> {}, array);
      sql.update("DELETE FROM repair WHERE rejected_id = ANY (?)", array);
      deleted += sql.update("DELETE FROM rejected WHERE id = ANY (?)", array);
    }
    return deleted;
  }
}
