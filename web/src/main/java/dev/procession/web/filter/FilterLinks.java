package dev.procession.web.filter;

import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.ListMultimap;
import dev.procession.engine.kpi.Interval;
import dev.procession.engine.kpi.Measure;
import dev.procession.engine.kpi.Placement;
import dev.procession.engine.model.Model;
import dev.procession.engine.model.filter.Fields;
import dev.procession.engine.model.filter.Filter;
import dev.procession.engine.model.filter.Periods;
import dev.procession.web.page.Links;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Carries a page's filter and period into the addresses that it leads to.
 *
 * @param address the page's own
 */
public record FilterLinks(String address) {
  public static final FilterLinks NONE = new FilterLinks("");

  private static final List<String> CARRIED =
      Stream.concat(Filter.PARAMETERS.stream(), Periods.PARAMETERS.stream()).toList();
  private static final List<String> OF_KPI =
      Stream.concat(Stream.of("kpi", "group"), Periods.PARAMETERS.stream()).toList();

  private static final List<List<String>> PAIRS =
      List.of(List.of("earlier", "later"), List.of("activity", "next"));

  /** The filter and the period as a query, with its question mark, or empty. */
  public String query() {
    return Links.query(Links.only(address, CARRIED));
  }

  /** Another page or route under the same filter and period. */
  public String to(String page) {
    return page + query();
  }

  /**
   * Another page under the same filter, but with no period, and free to name a KPI of its own. The
   * KPI that the filter names moves into {@code behind}, which takes its period along.
   */
  public String withoutPeriod(String page) {
    String rest = Links.without(to(page), OF_KPI.toArray(String[]::new));
    String ofKpi = Links.only(address, OF_KPI);
    return Links.query(Links.only(ofKpi, List.of("kpi"))).isEmpty()
        ? rest
        : Links.plus(rest, "behind", Links.query(ofKpi).substring(1));
  }

  /**
   * Another tab. There a period chooses the instances that started in it. So a KPI that lies at
   * their start leaves its period to the page, and any other takes it along into {@code behind}.
   */
  public String tab(Model model, String page) {
    ListMultimap<String, String> query = Links.multimap(address);
    String name = Periods.text(query, "kpi");
    if (name == null) {
      return to(page);
    }
    boolean atStart =
        model.vocabulary().kpi(name).stream()
            .flatMap(kpi -> kpi.measures().stream())
            .allMatch(
                each ->
                    model.placement(each) == Placement.STARTED
                        && each.function() != Measure.Function.OPEN);
    if (!atStart || Periods.PARAMETERS.stream().noneMatch(query::containsKey)) {
      return withoutPeriod(page);
    }
    return plus(
        new FilterLinks(PeriodPicker.with(address, Interval.ALL)).withoutPeriod(page),
        Links.multimap(Links.only(address, Periods.PARAMETERS)));
  }

  /** This page, narrowed to the instances behind the KPI that another address names. */
  public String behind(String other) {
    return plus(
        address,
        ImmutableListMultimap.of("behind", Links.query(Links.only(other, OF_KPI)).substring(1)));
  }

  /** An address that is narrowed to one member of a value or a field. */
  public static String among(String address, String name, String member) {
    String start = Fields.spelled(name) + "=";
    String rest = address;
    for (Map.Entry<String, String> parameter : Links.parameters(address)) {
      if (parameter.getKey().equals("in") && parameter.getValue().startsWith(start)) {
        rest = Links.minus(rest, "in", parameter.getValue());
      }
    }
    return Links.plus(rest, "in", start + member);
  }

  /** An address with some more parameters, unless it has them all already. */
  public static String plus(String address, ListMultimap<String, String> parameters) {
    if (!minus(address, parameters).equals(address)
        && Links.parameters(address).containsAll(parameters.entries())) {
      return address;
    }
    String more = address;
    for (Map.Entry<String, String> parameter : parameters.entries()) {
      more = Links.plus(more, parameter.getKey(), parameter.getValue());
    }
    return more;
  }

  /** An address without the parameters of one part of its filter. */
  static String minus(String address, ListMultimap<String, String> part) {
    ListMultimap<String, String> all = Links.multimap(address);
    List<String> pair =
        PAIRS.stream().filter(part.keySet()::containsAll).findFirst().orElse(List.of());
    if (part.size() == 2
        && !pair.isEmpty()
        && all.get(pair.get(0)).size() == all.get(pair.get(1)).size()) {
      // The nth of the one name belongs to the nth of the other.
      for (int index = all.get(pair.get(0)).size() - 1; index >= 0; index--) {
        int place = index;
        if (pair.stream().allMatch(name -> part.containsEntry(name, all.get(name).get(place)))) {
          pair.forEach(name -> all.get(name).remove(place));
        }
      }
    } else {
      all.entries().removeAll(part.entries());
    }
    return Links.of(Links.path(address), all.entries());
  }
}
