package dev.procession.engine.bpmn;

/** A file that is no usable BPMN. Its message begins with the file's name. */
public final class BpmnException extends Exception {
  private static final long serialVersionUID = 1L;

  BpmnException(String fileName, String reason) {
    super(fileName + ": " + reason);
  }
}
