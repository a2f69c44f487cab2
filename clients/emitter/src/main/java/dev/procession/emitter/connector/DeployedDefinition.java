package dev.procession.emitter.connector;

import java.util.concurrent.Callable;

/**
 * A process definition that an engine has.
 *
 * @param key the ID of its process in the file
 * @param file reads the BPMN file, which is asked for only if it is to be sent
 */
public record DeployedDefinition(String id, String key, int version, Callable<byte[]> file) {}
