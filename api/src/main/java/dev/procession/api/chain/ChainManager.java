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

  /** From now on it may create chains. A failure stops the server. */
  public void start() throws Exception {}

  /** The chains that it leaves are shut down after this. */
  public void shutdown() throws Exception {}

  /** Stands in for the transport's constructor. */
  public abstract Transport createTransport(Setup ofTransport) throws Exception;

  public final Setup setup() {
    return setup;
  }

  protected final DynamicChains chains() {
    return chains;
  }
}
