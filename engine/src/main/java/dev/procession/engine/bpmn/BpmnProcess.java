package dev.procession.engine.bpmn;

import java.util.List;

/**
 * One process of a file.
 *
 * @param name its own or its pool's, or else its ID
 * @param unconnected the IDs of the flows that lack a node at one end, which the graph leaves out,
 *     and of the boundary events that lack their activity
 */
public record BpmnProcess(
    String id, String name, boolean executable, FlowGraph graph, List<String> unconnected) {}
