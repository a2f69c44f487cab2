package dev.procession.ejb.catalog;

import java.util.List;

/**
 * What is known of a stored diagram without reading its file.
 *
 * @param title the name of an uploaded file, or such as "Version 3" for an engine's definition
 * @param definition the engine's ID of it; empty for an upload
 * @param others the file's other processes
 */
public record StoredDiagram(
    int id, String title, String definition, Choice bpmnProcess, List<Choice> others) {

  /** One of the processes in a file. */
  public record Choice(String id, String name) {}

  public boolean isUpload() {
    return definition.isEmpty();
  }
}
