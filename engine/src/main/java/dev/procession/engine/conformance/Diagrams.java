package dev.procession.engine.conformance;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The diagrams of a model version. An uploaded one holds for all instances. Without that, each is
 * checked against the engine's definition that its events name.
 *
 * @param definitions those that an engine has sent, oldest first
 */
public record Diagrams(@Nullable Diagram uploaded, List<Diagram> definitions) {
  public static final Diagrams NONE = new Diagrams(null, List.of());

  /** Those that instances are checked against. The last serves an instance that names none. */
  public List<Diagram> inForce() {
    return uploaded == null ? definitions : List.of(uploaded);
  }

  public boolean isEmpty() {
    return inForce().isEmpty();
  }
}
