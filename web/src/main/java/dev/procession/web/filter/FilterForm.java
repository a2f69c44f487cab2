package dev.procession.web.filter;

import com.google.common.collect.ImmutableMap;
import dev.procession.ejb.analysis.Offers;
import dev.procession.engine.field.Column;
import dev.procession.engine.model.filter.Comparison;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The form that adds a part to a page's filter.
 *
 * @param back the address of that page
 * @param what {@code value:} and a name, or one of {@link #ABOUT_THE_WAY}; empty until it is chosen
 * @param attribute the value or field, if it is about one
 * @param find the text by which the offers are narrowed
 * @param problem why what was entered is not added
 */
public record FilterForm(
    String process,
    String back,
    List<Offers.Attribute> attributes,
    String what,
    Offers.@Nullable Attribute attribute,
    List<Choice> choices,
    boolean hasMore,
    String find,
    String comparison,
    String value,
    @Nullable String problem) {
  static final String VALUE = "value:";

  /** What a filter can ask of an instance's events, in words. */
  public static final ImmutableMap<String, String> ABOUT_THE_WAY =
      ImmutableMap.of(
          "has", "Did an activity",
          "lacks", "Never did an activity",
          "order", "Did one activity, and later another",
          "resource", "Involved a resource",
          "variant", "Variant");

  /** Something to tick, with how many of the present instances have it. */
  public record Choice(String value, String text, long instances, boolean ticked) {}

  public static String whatOf(Offers.Attribute attribute) {
    return VALUE + attribute.name();
  }

  /** The comparisons that suit the value or field. None suits yes and no, which are ticked. */
  public List<Comparison> comparisons() {
    if (attribute == null
        || attribute.kind() == Column.Kind.BOOLEAN
        || attribute.name().equals("status")) {
      return List.of();
    }
    return attribute.kind() == Column.Kind.STRING
        ? List.of(Comparison.CONTAINS, Comparison.IS, Comparison.IS_NOT)
        : List.of(
            Comparison.AT_LEAST,
            Comparison.AT_MOST,
            Comparison.ABOVE,
            Comparison.BELOW,
            Comparison.IS,
            Comparison.IS_NOT);
  }

  public String meaningOfTicks() {
    return switch (what) {
      case "has", "resource" -> "Keeps the instances that have all that you tick.";
      case "lacks" -> "Keeps the instances that have none of what you tick.";
      default -> "Keeps the instances that have any of what you tick.";
    };
  }

  public String example() {
    return switch (attribute == null ? Column.Kind.STRING : attribute.kind()) {
      case DURATION -> "2 days, or 5 h 30 min";
      case TIME -> "2026-03-01";
      case STRING, BOOLEAN -> "Text";
      default -> "1,000";
    };
  }

  /** Whether there are so many choices that they can be searched. */
  public boolean isSearchable() {
    return !what.equals("variant")
        && !what.equals("order")
        && (hasMore || choices.size() > 8 || !find.isEmpty());
  }
}
