package dev.procession.engine.chain;

import dev.procession.api.chain.Settings;
import dev.procession.engine.model.yaml.Yaml;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Fills {@code ${name}} and {@code @{name}} into the values of a parsed file, so that what is
 * filled in stays text and is not looked at again. {@code :-} after a name gives a default.
 *
 * @param atLoad the value of a {@code $} variable, or null
 * @param atCreation the value of an {@code @} variable, or null
 */
record Substitutions(
    Function<String, @Nullable String> atLoad, Function<String, @Nullable String> atCreation) {
  private static final Pattern VARIABLE = Pattern.compile("([$@])\\{([\\w.-]+?)(?::-([^}]*))?}");

  Substitutions with(Function<String, @Nullable String> values) {
    return new Substitutions(atLoad, values);
  }

  String text(Yaml value, String what) {
    return VARIABLE
        .matcher(value.scalar(what))
        .replaceAll(variable -> Matcher.quoteReplacement(valueOf(variable, value)));
  }

  Settings settings(Yaml mapping) {
    Map<String, Object> values = new LinkedHashMap<>();
    for (Yaml.Entry entry : mapping.entries("a mapping of settings")) {
      values.put(text(entry.key(), "a key"), plain(entry.value()));
    }
    return new Settings(values);
  }

  private Object plain(Yaml value) {
    if (value.isNothing()) {
      return "";
    } else if (value.isList()) {
      return value.items().stream().map(this::plain).toList();
    }
    return value.isMapping() ? settings(value).values() : text(value, "a value");
  }

  private String valueOf(MatchResult variable, Yaml place) {
    boolean ofLoad = variable.group(1).equals("$");
    String value = (ofLoad ? atLoad : atCreation).apply(variable.group(2));
    if (value == null && variable.group(3) == null) {
      throw place.error(
          "Expected a value for %s %s, but found none"
              .formatted(
                  variable.group(),
                  ofLoad
                      ? "in the environment or in " + Connectivity.PROPERTIES
                      : "from the maker of a dynamic chain"));
    }
    return value == null ? variable.group(3) : value;
  }
}
