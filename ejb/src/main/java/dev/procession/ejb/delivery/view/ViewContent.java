package dev.procession.ejb.delivery.view;

import com.google.common.base.CharMatcher;
import dev.procession.ejb.store.RefusedChangeException;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a user chooses of a view.
 *
 * @param query its filter and period, as in an address and without the question mark
 */
public record ViewContent(String name, boolean shared, String query, List<ViewPart> parts) {
  private static final int LONGEST_NAME = 100;
  private static final int MOST_PARTS = 60;
  private static final int MOST_TABLES = 10;

  public ViewContent {
    name = CharMatcher.whitespace().trimFrom(name);
    parts = parts.stream().distinct().toList();
  }

  /** With one more part at its end, unless it has that already. */
  public ViewContent plus(ViewPart part) {
    return new ViewContent(
        name, shared, query, Stream.concat(parts.stream(), Stream.of(part)).toList());
  }

  public List<String> spelledParts() {
    return parts.stream().map(ViewPart::spelled).toList();
  }

  void checkLimits() {
    if (name.isEmpty() || name.length() > LONGEST_NAME) {
      throw new RefusedChangeException("Expected a name of 1 to 100 characters");
    }
    if (parts.size() > MOST_PARTS
        || parts.stream().filter(part -> part.kind() != ViewPart.Kind.TILE).count() > MOST_TABLES) {
      throw new RefusedChangeException(
          "A view holds up to 60 parts, and up to 10 of them may be tables or lists");
    }
  }
}
