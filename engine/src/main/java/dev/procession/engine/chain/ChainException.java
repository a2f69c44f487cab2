package dev.procession.engine.chain;

import dev.procession.engine.model.yaml.YamlException;

/** A chain or its file will not do. The message names the place, and is fit to show. */
public final class ChainException extends IllegalArgumentException {
  private static final long serialVersionUID = 1L;

  /** It has no cause, since the launcher shows the message of the deepest one. */
  ChainException(String message) {
    super(message);
  }

  ChainException(YamlException mistake) {
    this(Connectivity.FILE + ":" + mistake.getMessage());
  }
}
