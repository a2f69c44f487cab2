package dev.procession.ejb.catalog;

import com.google.common.base.Strings;
import com.google.common.io.ByteSource;
import dev.procession.engine.bpmn.BpmnException;
import dev.procession.engine.bpmn.BpmnFile;
import dev.procession.engine.bpmn.ProcessChoice;
import dev.procession.engine.event.DefinitionEvent;
import dev.procession.engine.event.InvalidEventException;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One process of a BPMN file that was found sound, ready to be stored. It does not hold what was
 * parsed, since a batch may bring many.
 *
 * @param processes all in the file
 * @param bpmnProcess the ID of the one that is meant
 * @param definition the engine's ID of it; empty for an upload
 * @param engineVersion 0 for an upload
 */
public record DiagramSource(
    ByteSource content,
    List<StoredDiagram.Choice> processes,
    String bpmnProcess,
    String title,
    String definition,
    int engineVersion) {

  /**
   * Reads a file that someone uploads for a process.
   *
   * @param choice the ID or name of one of the file's processes; null for the likeliest
   */
  static DiagramSource upload(
      String process, String fileName, byte[] bytes, @Nullable String choice) throws BpmnException {
    BpmnFile file = BpmnFile.read(fileName, bytes);
    String chosen = ProcessChoice.in(file, fileName, process, choice).id();
    return new DiagramSource(ByteSource.wrap(bytes), choices(file), chosen, fileName, "", 0);
  }

  /** Reads an engine's definition of a process, or throws an {@link InvalidEventException}. */
  public static DiagramSource definition(String process, DefinitionEvent event) {
    ByteSource content = event.file(BpmnFile.MOST_BYTES + 1);
    String name = "The definition '" + event.definition() + "'";
    try {
      BpmnFile file = BpmnFile.read(name, content.read());
      String chosen =
          ProcessChoice.in(file, name, process, Strings.emptyToNull(event.bpmnProcess())).id();
      return new DiagramSource(
          content,
          choices(file),
          chosen,
          "Version " + event.version(),
          event.definition(),
          event.version());
    } catch (BpmnException e) {
      throw new InvalidEventException(String.valueOf(e.getMessage()));
    } catch (IOException e) {
      throw new InvalidEventException(name + " cannot be unpacked: " + e.getMessage());
    }
  }

  private static List<StoredDiagram.Choice> choices(BpmnFile file) {
    return file.processes().stream()
        .map(each -> new StoredDiagram.Choice(each.id(), each.name()))
        .toList();
  }
}
