package dev.procession.engine.model;

import dev.procession.engine.model.yaml.YamlException;
import dev.procession.engine.model.yaml.YamlFile;

/** The one way from a user's model file to its text, for the commands and the server alike. */
public final class ModelText {
  private ModelText() {}

  /** Reads a file as {@link YamlFile#text} does. Its name appears only in error messages. */
  public static String read(String fileName, byte[] bytes) throws ModelException {
    try {
      return YamlFile.text(bytes);
    } catch (YamlException e) {
      throw new ModelException(fileName, e);
    }
  }
}
