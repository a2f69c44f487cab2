package dev.procession.web.http;

import com.google.common.base.Ascii;
import com.google.common.base.Strings;
import com.google.common.collect.LinkedListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.primitives.Longs;
import dev.procession.ejb.store.Paging;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import jakarta.ws.rs.core.UriInfo;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A request's query parameters. An empty one counts as missing, since that is what forms send, and
 * a bad one is refused with what was expected.
 */
@Dependent
public class Parameters {
  private static final int DEFAULT_LIMIT = 100;
  private static final int HIGHEST_LIMIT = 10_000;

  private final UriInfo address;

  /** The injected address is always that of the calling thread's request. */
  @Inject
  public Parameters(UriInfo address) {
    this.address = address;
  }

  public @Nullable String text(String name) {
    String value = address.getQueryParameters().getFirst(name);
    return value == null || value.isBlank() ? null : value.strip();
  }

  /** Text whose spaces matter, such as a name from an event. */
  public @Nullable String exact(String name) {
    return Strings.emptyToNull(address.getQueryParameters().getFirst(name));
  }

  /** Each value of a parameter that may be repeated. */
  public List<String> all(String name) {
    return all().getOrDefault(name, List.of());
  }

  /** Every parameter, as it was sent. */
  public Map<String, List<String>> all() {
    return address.getQueryParameters();
  }

  /** A new copy of every parameter. */
  public ListMultimap<String, String> multimap() {
    ListMultimap<String, String> copy = LinkedListMultimap.create();
    all().forEach(copy::putAll);
    return copy;
  }

  /** Reads {@code true} or {@code false}. A missing value is false. */
  public boolean isTrue(String name) {
    return "true".equals(oneOf(name, List.of("true", "false")));
  }

  /** One of the given words, in any letter case. */
  public @Nullable String oneOf(String name, List<String> words) {
    String value = text(name);
    if (value == null) {
      return null;
    }
    String word = Ascii.toLowerCase(value);
    if (!words.contains(word)) {
      throw Refusal.badRequest(
          "Expected '%s' to be one of %s, but found '%s'"
              .formatted(name, String.join(", ", words), value));
    }
    return word;
  }

  /** One of an enumeration's constants, in any letter case. */
  public <E extends Enum<E>> @Nullable E oneOf(String name, Class<E> type) {
    return among(name, List.of(type.getEnumConstants()));
  }

  /** One of some constants, in any letter case. */
  public <E extends Enum<E>> @Nullable E among(String name, List<E> constants) {
    List<String> words = constants.stream().map(each -> Ascii.toLowerCase(each.name())).toList();
    String word = oneOf(name, words);
    return word == null ? null : constants.get(words.indexOf(word));
  }

  /** Reads {@code limit} and {@code cursor}. A higher limit than is served gives a shorter page. */
  public Paging paging() {
    String text = text("limit");
    Long limit = text == null ? Long.valueOf(DEFAULT_LIMIT) : Longs.tryParse(text);
    if (limit == null || limit < 1) {
      throw Refusal.badRequest(
          "Expected 'limit' to be a whole number above 0, but found '" + text + "'");
    }
    return new Paging((int) Math.min(limit, HIGHEST_LIMIT), text("cursor"));
  }
}
