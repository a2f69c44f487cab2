package dev.procession.api.chain;

/**
 * Makes and destroys dynamic chains, and constructs the transport of every chain that names its
 * plug-in. Its class is public, with a public constructor that has the parameters of this one.
 * Managers start before the static chains, and shut down before any chain.
 */
public abstract class ChainManager {
  private final Setup setup;
  private final DynamicChains chains;

  protected ChainManager(Setup setup, DynamicChains chains) {
    this.setup = setup;
    this.chains = chains;
  }

  /** The manager may create chains from this call on. A failure stops the server. */
  public void start() throws Exception {}

  /** Any chain that the manager does not destroy here is shut down afterwards. */
  public void shutdown() throws Exception {}

  /** Is called in place of the transport's constructor. */
  public abstract Transport createTransport(Setup ofTransport) throws Exception;

  public final Setup setup() {
    return setup;
  }

  protected final DynamicChains chains() {
    return chains;
  }
}
