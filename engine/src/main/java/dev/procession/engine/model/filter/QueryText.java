package dev.procession.engine.model.filter;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import com.google.common.collect.LinkedListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.escape.Escaper;
import com.google.common.net.PercentEscaper;
import dev.procession.engine.field.Mismatch;
import java.net.URLDecoder;
import java.util.List;

/** Parameters as one text, spelled as in the query of an address. */
final class QueryText {
  private static final Escaper ESCAPER = new PercentEscaper("-._~", false);

  private QueryText() {}

  /**
   * Reads the parameters that are not empty.
   *
   * @throws Mismatch if an escape is garbled
   */
  static ListMultimap<String, String> read(String query) {
    ListMultimap<String, String> parameters = LinkedListMultimap.create();
    try {
      for (String pair : Splitter.on('&').omitEmptyStrings().split(query)) {
        List<String> halves = Splitter.on('=').limit(2).splitToList(pair);
        parameters.put(halves.get(0), URLDecoder.decode(Iterables.get(halves, 1, ""), UTF_8));
      }
    } catch (IllegalArgumentException garbled) {
      throw Mismatch.of("parameters as in an address, with %25 for a percent sign", query);
    }
    parameters.values().removeIf(String::isEmpty);
    return parameters;
  }

  static String write(ListMultimap<String, String> parameters) {
    return parameters.entries().stream()
        .map(each -> each.getKey() + "=" + ESCAPER.escape(each.getValue()))
        .collect(joining("&"));
  }
}
