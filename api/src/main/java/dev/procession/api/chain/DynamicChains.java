package dev.procession.api.chain;

import java.util.List;
import java.util.Map;

/** What a {@link ChainManager} can do with chains. Any thread may call it. */
public interface DynamicChains {
  /** The names under {@code dynamicChains} whose transport is this manager's. */
  List<String> definitions();

  /**
   * Constructs and connects a chain's plug-ins, and subscribes it to its channels.
   *
   * @param substitutions the value of each {@code @{name}} in the definition
   * @throws IllegalArgumentException if the ID is taken, or the chain cannot be made
   */
  void create(String id, String definition, Map<String, String> substitutions);

  /**
   * Starts a chain that was created. If that fails, the chain is disconnected and nothing is
   * thrown.
   */
  void start(String id);

  /** Shuts a dynamic chain down, whoever made it, and frees its ID. An unknown ID is ignored. */
  void destroy(String id);
}
