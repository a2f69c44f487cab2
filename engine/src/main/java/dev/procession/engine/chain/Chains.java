package dev.procession.engine.chain;

import static java.util.Objects.requireNonNull;

import dev.procession.api.chain.ChainManager;
import dev.procession.api.chain.DynamicChains;
import dev.procession.api.chain.Settings;
import dev.procession.api.chain.Setup;
import dev.procession.engine.event.Limits;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All chains and chain managers of one server, in the order of their life cycle. No lock of its own
 * is held while a plug-in runs. Any thread may call it.
 */
public final class Chains {
  public static final int MOST_CHAINS = 1000;

  private final Connectivity file;
  private final ChainHost host;
  private final PluginClasses classes;
  private final List<RunningManager> managers = new CopyOnWriteArrayList<>();
  private final Map<String, Chain> chains = Collections.synchronizedMap(new LinkedHashMap<>());
  private volatile boolean initialized;
  private volatile boolean stopping;

  /** A constructed chain manager, and the operations on chains that it is given. */
  private final class RunningManager implements DynamicChains {
    final Connectivity.DeclaredManager declared;
    final PluginCall pluginCall;
    @Nullable ChainManager manager;

    RunningManager(Connectivity.DeclaredManager declared) {
      this.declared = declared;
      pluginCall =
          new PluginCall(
              declared.line(),
              "The manager " + declared.name(),
              classes.classOf(declared.transport()));
    }

    ChainManager manager() {
      return requireNonNull(manager, "A manager creates no chain before it is started");
    }

    @Override
    public List<String> definitions() {
      return file.definitionsOf(declared.transport());
    }

    @Override
    public void create(String id, String definitionName, Map<String, String> substitutions) {
      ChainDefinition definition = file.dynamicChain(definitionName, substitutions);
      Chain chain = add(id, Chain.Maker.MANAGER);
      try {
        assemble(chain, definition, this);
        host.subscribe(id, definition.host().channels());
      } catch (RuntimeException e) {
        remove(id);
        throw e;
      }
    }

    @Override
    public void start(String id) {
      find(id).ifPresent(Chains.this::startDynamic);
    }

    @Override
    public void destroy(String id) {
      if (remove(id) && !stopping) {
        host.destroyed(id);
      }
    }
  }

  /**
   * Loads the plug-ins' classes.
   *
   * @throws ChainException if a class is missing
   */
  public Chains(Connectivity file, ChainHost host) {
    this.file = file;
    this.host = host;
    classes = new PluginClasses(file, host);
  }

  /**
   * Constructs and starts the managers, and then makes and starts each static chain.
   *
   * @throws ChainException at the first failure, once all that was made is shut down
   */
  public void start() {
    try {
      for (Connectivity.DeclaredManager declared : file.managers) {
        RunningManager running = new RunningManager(declared);
        Setup setup = setup(declared.name(), declared.name(), declared.settings());
        running.manager =
            running.pluginCall.call(
                "its constructor",
                () -> classes.constructManager(declared.transport(), setup, running));
        managers.add(running);
      }
      managers.forEach(each -> each.pluginCall.run("start", each.manager()::start));
      file.startChains()
          .forEach(
              (id, definition) -> {
                Chain chain = add(id, Chain.Maker.FILE);
                assemble(chain, definition, null);
                chain.start();
              });
    } catch (ChainException e) {
      shutDown();
      throw e;
    }
  }

  /** Whether the file leaves it to a monitor to say that the application is initialized. */
  public boolean waitsForApplication() {
    return file.waitsForApplication && !initialized;
  }

  /** Tells every chain, now or when it has started, that the host is ready. */
  public void initialize() {
    initialized = true;
    all().forEach(Chain::hostReady);
  }

  /**
   * Makes and starts a chain for a monitor. A chain that fails is listed as disconnected.
   *
   * @throws ChainException if the ID is taken
   */
  public void create(String id, String definition, Map<String, String> substitutions) {
    Chain chain = add(id, Chain.Maker.MONITOR);
    try {
      assemble(chain, file.dynamicChain(definition, substitutions), null);
      startDynamic(chain);
    } catch (ChainException e) {
      chain.disconnect(e);
    }
  }

  /** Shuts a dynamic chain down and forgets it. Returns whether there was one. */
  public boolean remove(String id) {
    Chain chain = chains.get(id);
    if (chain == null || chain.maker() == Chain.Maker.FILE) {
      return false;
    }
    chain.shutDown();
    return chains.remove(id, chain);
  }

  public void shutDown() {
    stopping = true;
    managers.forEach(each -> each.pluginCall.shutDown(each.manager()::shutdown));
    managers.clear();
    all().forEach(Chain::shutDown);
  }

  public Optional<Chain> find(String id) {
    return Optional.ofNullable(chains.get(id));
  }

  /** In the order in which they were made. */
  public List<Chain> all() {
    return List.copyOf(chains.values());
  }

  private Chain add(String id, Chain.Maker maker) {
    Limits.checkName("chain ID", id);
    Chain chain = new Chain(id, maker, host);
    boolean reserved = maker != Chain.Maker.FILE && file.startChains().containsKey(id);
    if (stopping) {
      throw new ChainException("The server is stopping");
    } else if (maker != Chain.Maker.FILE && chains.size() >= MOST_CHAINS) {
      throw new ChainException("The chain '" + id + "' would be over the limit of 1,000 chains");
    } else if (reserved || chains.putIfAbsent(id, chain) != null) {
      throw new ChainException("Expected an ID that no other chain has, but found '" + id + "'");
    }
    return chain;
  }

  private void startDynamic(Chain chain) {
    try {
      chain.start();
    } catch (ChainException e) {
      chain.disconnect(e);
    }
    if (initialized) {
      chain.hostReady();
    }
  }

  /**
   * A transport that has managers is constructed by one of them: by the manager that makes the
   * chain, or else by the first.
   */
  private void assemble(Chain chain, ChainDefinition definition, @Nullable RunningManager maker) {
    chain.assemble(
        definition,
        classes,
        member -> {
          Setup setup = setup(chain.id(), member.name(), member.settings());
          Optional<RunningManager> owner =
              Stream.concat(Stream.ofNullable(maker), managers.stream())
                  .filter(each -> each.declared.transport().equals(member.plugin()))
                  .findFirst();
          return owner.isPresent()
              ? owner.get().manager().createTransport(setup)
              : classes.construct(member.plugin(), setup);
        });
  }

  private Setup setup(String chain, String name, Settings settings) {
    return new Setup(chain, name, settings, file.folder, host.threads(), host::leads);
  }
}
