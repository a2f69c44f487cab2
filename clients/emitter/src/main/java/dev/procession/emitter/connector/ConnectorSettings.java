package dev.procession.emitter.connector;

import java.util.function.Predicate;

/**
 * What a connector sends.
 *
 * @param source the {@code source} of its events
 * @param variables which variables may leave the engine, by name
 */
public record ConnectorSettings(String source, Predicate<String> variables) {
  public ConnectorSettings {
    if (source.isEmpty() || !source.equals(AttributeNames.printable(source))) {
      throw new IllegalArgumentException(
          "Expected a source of 1 to 512 printable bytes, but found '" + source + "'");
    }
  }

  /** With every variable. */
  public ConnectorSettings(String source) {
    this(source, name -> true);
  }
}
