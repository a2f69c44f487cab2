package dev.procession.engine.chain;

import dev.procession.engine.model.yaml.YamlException;

/** A chain or its configuration is invalid. The message names the place, and is fit to show. */
public final class ChainException extends IllegalArgumentException {
  private static final long serialVersionUID = 1L;

  /** Takes no cause, since the launcher shows only the message of the root cause. */
  ChainException(String message) {
    super(message);
  }

  ChainException(YamlException mistake) {
    this(Connectivity.FILE + ":" + mistake.getMessage());
  }
}
