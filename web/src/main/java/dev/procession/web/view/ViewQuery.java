package dev.procession.web.view;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableListMultimap;
import dev.procession.ejb.delivery.view.ViewPart;
import dev.procession.engine.field.Mismatch;
import dev.procession.engine.kpi.Period;
import dev.procession.engine.model.Model;
import dev.procession.engine.model.filter.Exploration;
import dev.procession.engine.model.filter.Filter;
import dev.procession.engine.model.filter.Periods;
import dev.procession.web.kpi.KeptView;
import dev.procession.web.page.Links;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The parameters of a view or of one of its tables. A table takes the view's, and where both have
 * the same subject, such as the period or the region, the table's hold.
 */
record ViewQuery(List<Map.Entry<String, String>> parameters) {
  static final List<String> OF_VIEW = with(Filter.PARAMETERS, Periods.PARAMETERS);

  private static final String PERIOD = "period";

  /** The name before the value of an {@code in}, which may stand in quotes. */
  private static final Pattern NAME = Pattern.compile("(?:\"[^\"]*+\"|[^=])*+");

  /**
   * Reads a query without its question mark.
   *
   * @throws Mismatch if an escape is garbled
   */
  static ViewQuery of(String query) {
    List<Map.Entry<String, String>> parameters = new ArrayList<>();
    try {
      for (String pair : Splitter.on('&').split(query)) {
        List<String> halves = Splitter.on('=').limit(2).splitToList(pair);
        if (halves.size() == 2 && !halves.get(1).isEmpty()) {
          parameters.add(Map.entry(halves.get(0), URLDecoder.decode(halves.get(1), UTF_8)));
        }
      }
    } catch (IllegalArgumentException garbled) {
      throw Mismatch.of("a query as in an address, where %25 is a percent sign", query);
    }
    return new ViewQuery(parameters);
  }

  /** The parameters that a table or a list may have. */
  static List<String> parametersOf(ViewPart.Kind kind) {
    return with(
        OF_VIEW,
        kind == ViewPart.Kind.TABLE
            ? List.of("measure", "function", "by", "sort")
            : List.of("sort"));
  }

  String text() {
    return suffix().replaceFirst("^[?]", "");
  }

  /** What follows the path of an address. */
  String suffix() {
    return Links.of("", parameters);
  }

  List<String> all(String name) {
    return Links.multimap(suffix()).get(name);
  }

  /** The first value of a parameter, or empty. */
  String first(String name) {
    return all(name).stream().findFirst().orElse("");
  }

  /** What a table measures, and by what. */
  KeptView explored(Model model) {
    return new KeptView(
        model,
        new Exploration(first("measure"), first("function"), all("by"), ImmutableListMultimap.of()),
        Period.ALL);
  }

  /** A table's or a list's parameters together with those of its view. */
  static ViewQuery inView(ViewPart part, ViewQuery view) {
    ViewQuery own = of(part.text());
    Set<String> subjects = own.bySubject().keySet();
    return new ViewQuery(
        with(
            view.passedOnTo(part).keeping(subject -> !subjects.contains(subject)).parameters,
            own.parameters));
  }

  /** A table or a list without what the view gives it anyway, so that it follows a later change. */
  static ViewPart beyond(ViewPart part, ViewQuery view) {
    ViewQuery own = of(part.text());
    Map<String, Set<Map.Entry<String, String>>> given = view.passedOnTo(part).bySubject();
    Map<String, Set<Map.Entry<String, String>>> asked = own.bySubject();
    return new ViewPart(
        part.kind(),
        own.keeping(subject -> !Objects.equals(asked.get(subject), given.get(subject))).text());
  }

  /** A list of open work must not lose its oldest instances to the view's period. */
  private ViewQuery passedOnTo(ViewPart part) {
    return keeping(subject -> part.kind() == ViewPart.Kind.TABLE || !subject.equals(PERIOD));
  }

  private ViewQuery keeping(Predicate<String> subjects) {
    return new ViewQuery(parameters.stream().filter(each -> subjects.test(subject(each))).toList());
  }

  private Map<String, Set<Map.Entry<String, String>>> bySubject() {
    return parameters.stream().collect(Collectors.groupingBy(ViewQuery::subject, toSet()));
  }

  /** Parameters have one subject where they are read together, or only one of them can hold. */
  private static String subject(Map.Entry<String, String> parameter) {
    String name = parameter.getKey();
    return switch (name) {
      case "period", "from", "to", "through" -> PERIOD;
      case "in" ->
          "in " + NAME.matcher(parameter.getValue()).results().findFirst().orElseThrow().group();
      case "earlier", "later" -> "earlier";
      case "activity", "next" -> "activity";
      case "kpi", "group" -> "kpi";
      case "status", "search", "view", "variant" -> name;
      default -> name + "=" + parameter.getValue();
    };
  }

  private static <T> List<T> with(List<T> some, List<T> more) {
    return Stream.concat(some.stream(), more.stream()).toList();
  }
}
