package dev.procession.web.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import com.google.common.collect.LinkedListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.escape.Escaper;
import com.google.common.net.PercentEscaper;
import dev.procession.engine.address.PathSegments;
import dev.procession.web.http.Parameters;
import java.net.URLDecoder;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The addresses of pages. Names and IDs may hold any character. */
public final class Links {
  private static final Escaper ESCAPER = new PercentEscaper("-._~", false);

  private Links() {}

  public static String dashboard(String process) {
    return "/processes/" + escaped(process);
  }

  public static String kpi(String process, String name) {
    return dashboard(process) + "/kpis/" + escaped(name);
  }

  public static String editor(String process) {
    return dashboard(process) + "/editor";
  }

  public static String map(String process) {
    return dashboard(process) + "/map";
  }

  public static String diagram(String process) {
    return dashboard(process) + "/diagram";
  }

  public static String conformance(String process) {
    return dashboard(process) + "/conformance";
  }

  public static String explore(String process) {
    return dashboard(process) + "/explore";
  }

  public static String explain(String process) {
    return dashboard(process) + "/explain";
  }

  public static String instances(String process) {
    return dashboard(process) + "/instances";
  }

  public static String queue(String process) {
    return dashboard(process) + "/queue";
  }

  public static String links(String process) {
    return dashboard(process) + "/links";
  }

  public static String instance(String process, String id) {
    return instances(process) + "/" + escaped(id);
  }

  public static String alerts(String process) {
    return with("/alerts", "process", process);
  }

  /** Text as one part of a path. For a query, use {@link #with}. */
  public static String escaped(String text) {
    return PathSegments.escape(text);
  }

  private static String pair(String name, String value) {
    return ESCAPER.escape(name) + '=' + ESCAPER.escape(value);
  }

  /** An address with the query of a request, less its cursor and what is empty. */
  public static String withQueryOf(String address, Parameters query) {
    String result = address;
    for (Map.Entry<String, List<String>> parameter : query.all().entrySet()) {
      for (String value : parameter.getValue()) {
        result = value.isEmpty() ? result : plus(result, parameter.getKey(), value);
      }
    }
    return with(result, "cursor", null);
  }

  /** Sets a query parameter, or with null takes it away. */
  public static String with(String address, String name, @Nullable Object value) {
    String rest = keeping(address, pair -> !pair.startsWith(pair(name, "")));
    return value == null ? rest : plus(rest, name, value.toString());
  }

  public static String without(String address, String... names) {
    return Stream.of(names).reduce(address, (rest, name) -> with(rest, name, null));
  }

  /** An address with none but these parameters. */
  public static String only(String address, List<String> names) {
    return keeping(
        address, pair -> names.stream().anyMatch(name -> pair.startsWith(pair(name, ""))));
  }

  /** Adds one value of a parameter that may be repeated. */
  public static String plus(String address, String name, String value) {
    return address + (address.contains("?") ? '&' : '?') + pair(name, value);
  }

  /** Takes away one value of a parameter that may be repeated. */
  public static String minus(String address, String name, String value) {
    return keeping(address, pair -> !pair.equals(pair(name, value)));
  }

  /** The names and values in an address's query, for a form to carry along. */
  public static List<Map.Entry<String, String>> parameters(String address) {
    return pairs(address).stream()
        .map(
            pair ->
                Splitter.on('=')
                    .splitToStream(pair)
                    .map(part -> URLDecoder.decode(part, UTF_8))
                    .toList())
        .map(parts -> Map.entry(parts.get(0), Iterables.get(parts, 1, "")))
        .toList();
  }

  /** A new copy of an address's parameters. */
  public static ListMultimap<String, String> multimap(String address) {
    ListMultimap<String, String> all = LinkedListMultimap.create();
    parameters(address).forEach(each -> all.put(each.getKey(), each.getValue()));
    return all;
  }

  /** The address of a page with some parameters. */
  public static String of(String path, Collection<Map.Entry<String, String>> parameters) {
    return parameters.isEmpty()
        ? path
        : parameters.stream()
            .map(each -> pair(each.getKey(), each.getValue()))
            .collect(joining("&", path + "?", ""));
  }

  /** An address without its query. */
  public static String path(String address) {
    return address.substring(0, address.length() - query(address).length());
  }

  /** The query of an address, with its question mark, or empty. */
  public static String query(String address) {
    int start = address.indexOf('?');
    return start < 0 ? "" : address.substring(start);
  }

  private static String keeping(String address, Predicate<String> wanted) {
    String query = pairs(address).stream().filter(wanted).collect(joining("&"));
    return path(address) + (query.isEmpty() ? "" : "?" + query);
  }

  private static List<String> pairs(String address) {
    return Splitter.on(CharMatcher.anyOf("?&")).omitEmptyStrings().splitToList(query(address));
  }
}
