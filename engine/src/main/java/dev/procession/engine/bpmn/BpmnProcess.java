package dev.procession.engine.bpmn;

/**
 * One process of a file.
 *
 * @param name its own or its pool's, or else its ID
 */
public record BpmnProcess(String id, String name, boolean executable, FlowGraph graph) {}
