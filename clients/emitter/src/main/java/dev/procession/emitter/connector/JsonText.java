package dev.procession.emitter.connector;

/**
 * The value of a variable that the engine holds as JSON text, so that it travels as a structure.
 */
public record JsonText(String text) {}
