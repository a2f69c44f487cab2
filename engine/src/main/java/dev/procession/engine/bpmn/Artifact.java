package dev.procession.engine.bpmn;

import java.util.List;

/**
 * What has a shape and takes no part in a run.
 *
 * @param owner the ID of a pool's process, or else of the process, sub-process or lane around it
 * @param many whether it is a collection of data, or a pool of several participants
 * @param members the IDs of a lane's nodes
 */
public record Artifact(
    String id, Kind kind, String name, String owner, boolean many, List<String> members) {
  /** In the order in which they are drawn. */
  public enum Kind {
    POOL,
    LANE,
    GROUP,
    DATA_OBJECT,
    DATA_INPUT,
    DATA_OUTPUT,
    DATA_STORE,
    MESSAGE,
    ANNOTATION
  }
}
