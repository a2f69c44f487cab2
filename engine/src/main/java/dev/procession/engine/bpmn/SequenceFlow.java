package dev.procession.engine.bpmn;

/** An arrow between two nodes of one graph, by their IDs. */
public record SequenceFlow(
    String id, String name, String source, String target, boolean conditional, boolean isDefault) {}
