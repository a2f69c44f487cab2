package dev.procession.engine.model;

import dev.procession.engine.model.yaml.YamlException;

/** A model that cannot be deployed. Its message is {@code file:line:column: reason}. */
public final class ModelException extends Exception {
  private static final long serialVersionUID = 1L;

  private final String reason;

  ModelException(String fileName, YamlException cause) {
    super(fileName + ":" + cause.getMessage(), cause);

    this.reason = cause.reason();
  }

  /** What was expected, without the place. */
  public String reason() {
    return reason;
  }
}
