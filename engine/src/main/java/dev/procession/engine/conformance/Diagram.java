package dev.procession.engine.conformance;

import com.google.common.base.Suppliers;
import dev.procession.engine.bpmn.BpmnFile;
import dev.procession.engine.bpmn.BpmnProcess;
import java.util.function.Supplier;

/**
 * One process of a file, against which instances are checked. Any thread may use it.
 *
 * <p>It is equal only to itself, and keeps what it has compiled, so whoever stores diagrams should
 * keep one object for each.
 */
public final class Diagram {
  private final BpmnFile file;
  private final BpmnProcess process;
  private final String definition;
  private final String title;
  private final Supplier<Net> net;

  /**
   * Compiles nothing yet.
   *
   * @param definition the engine's ID of it; empty for a file that someone has uploaded
   * @param title such as "Version 3", or the name of the file
   */
  public Diagram(BpmnFile file, BpmnProcess process, String definition, String title) {
    this.file = file;
    this.process = process;
    this.definition = definition;
    this.title = title;
    net = Suppliers.memoize(() -> NetBuilder.build(file, process));
  }

  public BpmnFile file() {
    return file;
  }

  public BpmnProcess process() {
    return process;
  }

  public String definition() {
    return definition;
  }

  public String title() {
    return title;
  }

  Net net() {
    return net.get();
  }
}
