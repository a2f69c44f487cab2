package dev.procession.cli.command;

import dev.procession.cli.terminal.Failure;
import dev.procession.engine.conformance.Diagrams;
import dev.procession.engine.model.KpiEdits;
import dev.procession.engine.model.Model;
import dev.procession.engine.model.ModelException;
import dev.procession.engine.model.ModelText;
import java.io.IOException;

/** A model that was read from a file and found valid. */
public record ModelFile(String yaml, Model model) {
  /** Its model, as a version that has diagrams compiles it. */
  Model with(Diagrams diagrams) {
    try {
      return Model.parse(model.process() + ".yaml", yaml, KpiEdits.NONE, diagrams);
    } catch (ModelException e) {
      throw new Failure(e, "%s", e.getMessage());
    }
  }

  public static ModelFile read(String file) throws IOException {
    if (new InputFile(file).holdsMonitors()) {
      throw new Failure("%s: Expected a model in YAML, but found monitors.", file);
    }
    try {
      String yaml = ModelText.read(file, new InputFile(file).sourceBytes());
      return new ModelFile(yaml, Model.parse(file, yaml));
    } catch (ModelException e) {
      throw new Failure(e, "%s", e.getMessage());
    }
  }
}
