package dev.procession.engine.bpmn;

import static java.util.stream.Collectors.joining;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Settles which of a file's processes is a diagram, alike for the server and the commands. */
public final class ProcessChoice {
  private ProcessChoice() {}

  /**
   * The one that was chosen, or else the likeliest.
   *
   * @param process the name of the monitored process
   * @param choice an ID or a name
   * @throws BpmnException if the file has no such process. It lists those that it has.
   */
  public static BpmnProcess in(
      BpmnFile file, String fileName, String process, @Nullable String choice)
      throws BpmnException {
    if (choice == null) {
      return file.likeliest(process);
    }
    return file.find(choice)
        .orElseThrow(
            () ->
                new BpmnException(
                    fileName,
                    "Expected one of the processes %s, but found '%s'"
                        .formatted(words(file.processes()), choice)));
  }

  /** Each by the name that people know and the ID that tells it apart: 'Sales' (p1). */
  public static String words(List<BpmnProcess> processes) {
    return processes.stream().map(each -> words(each.id(), each.name())).collect(joining(", "));
  }

  public static String words(String id, String name) {
    return name.equals(id) ? "'" + id + "'" : "'" + name + "' (" + id + ")";
  }
}
