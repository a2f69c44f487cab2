package dev.procession.api.chain;

import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ThreadFactory;
import java.util.function.BooleanSupplier;

/**
 * The one parameter of a plug-in's public constructor.
 *
 * @param chain the ID of its chain, or the name of the chain manager itself
 * @param name its name in the chain. If the chain has a plug-in twice, the second one's name ends
 *     in {@code #2}.
 * @param settings what the file says under that name, or under {@code managerConfig}
 * @param folder the server's data folder, where relative paths begin
 * @param threads makes the plug-in's threads, which the plug-in must stop and join in {@code
 *     shutdown}
 * @param leads whether this node leads at the moment. Chains run on every node, so a transport asks
 *     this before it reads a source that only one node may read.
 */
public record Setup(
    String chain,
    String name,
    Settings settings,
    Path folder,
    ThreadFactory threads,
    BooleanSupplier leads) {
  /** On a node that always leads. */
  public Setup(String chain, String name, Settings settings, Path folder, ThreadFactory threads) {
    this(chain, name, settings, folder, threads, () -> true);
  }

  /** For a plug-in's own tests. */
  public static Setup of(Map<String, ?> settings) {
    return new Setup("test", "plugin", new Settings(settings), Path.of(""), Thread::new);
  }
}
