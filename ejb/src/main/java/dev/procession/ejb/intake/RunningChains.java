package dev.procession.ejb.intake;

import static java.lang.System.Logger.Level.ERROR;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Comparators;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.procession.api.chain.Settings;
import dev.procession.api.chain.Transport;
import dev.procession.ejb.catalog.Plugins;
import dev.procession.ejb.delivery.ChainRows;
import dev.procession.ejb.node.Clock;
import dev.procession.ejb.node.Nodes;
import dev.procession.ejb.store.Database;
import dev.procession.ejb.store.UnavailableException;
import dev.procession.ejb.work.Watermark;
import dev.procession.engine.chain.Chain;
import dev.procession.engine.chain.ChainException;
import dev.procession.engine.chain.Chains;
import dev.procession.engine.chain.Connectivity;
import dev.procession.engine.chain.codec.JsonValues;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import jakarta.jms.ConnectionFactory;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadFactory;
import org.jspecify.annotations.Nullable;

/**
 * This node's chains, kept in step with what monitors have asked for. One loop steps it; any thread
 * may ask about it.
 */
@Singleton
public class RunningChains {
  private static final Duration REST = Duration.ofMillis(200);

  private final Connectivity file;
  private final ChainIntake intake;
  private final Database database;
  private final ConnectionFactory broker;
  private final Plugins plugins;
  private final Watermark watermark;
  private final Nodes nodes;
  private final Clock clock;

  /** The revision of the row that each of the monitors' chains was made of. */
  private final Map<String, Long> made = new ConcurrentHashMap<>();

  private volatile @Nullable Chains chains;

  /** The revision of the stored chains that the running ones match. */
  private long followed = -1;

  @Inject
  RunningChains(
      Connectivity file,
      ChainIntake intake,
      Database database,
      ConnectionFactory broker,
      Plugins plugins,
      Watermark watermark,
      Nodes nodes,
      Clock clock) {
    this.file = file;
    this.intake = intake;
    this.database = database;
    this.broker = broker;
    this.plugins = plugins;
    this.watermark = watermark;
    this.nodes = nodes;
    this.clock = clock;
  }

  /**
   * Starts the managers, the static chains, and those that monitors made before.
   *
   * @throws ChainException if a manager or a static chain fails
   */
  public void start(ThreadFactory threads) {
    Chains all =
        new Chains(file, new ServerHost(intake, database, broker, plugins, clock, nodes, threads));
    database.run(sql -> new ChainRows(sql).storeStaticChains(file));
    all.start();
    chains = all;
    watermark.setSource(() -> storedUpTo(all));
    step();
  }

  /** To be called once the deployed logic is loaded. */
  public void logicLoaded() {
    if (!started().waitsForApplication()) {
      started().initialize();
    }
  }

  public void stop() {
    watermark.setSource(() -> Instant.EPOCH);
    Optional.ofNullable(chains).ifPresent(Chains::shutDown);
  }

  private Instant storedUpTo(Chains all) {
    Instant earliest = clock.instant();
    for (Chain chain : all.all()) {
      earliest = Comparators.min(earliest, requireNonNullElse(chain.waitingSince(), earliest));
    }
    return earliest;
  }

  /**
   * Leaves the brokers' messages to the other nodes while this one cannot reach the database. For a
   * loop of its own, since any that uses the database may hang. Returns how long to rest.
   */
  public Duration standAsideWhileCutOff() {
    all().forEach(chain -> chain.transport().ifPresent(each -> each.standAside(nodes.isCutOff())));
    return Nodes.CACHE_TIME;
  }

  /**
   * Whether the queue of events has been out of reach so long that other nodes have this one's
   * share.
   */
  public boolean hasLostBroker() {
    return Optional.ofNullable(chains)
        .flatMap(all -> all.find(Connectivity.QUEUE_CHAIN))
        .flatMap(Chain::transport)
        .filter(Transport::hasLostPeer)
        .isPresent();
  }

  /** Makes and ends the chains whose rows have changed, and returns how long to rest. */
  public Duration step() {
    long revision = database.call(sql -> new ChainRows(sql).revision());
    if (revision != followed) {
      // Read before the rows, so that every chain that was asked for before the application was
      // initialized exists when it is told so.
      boolean initialized = database.call(sql -> new ChainRows(sql).isInitialized());
      List<ChainRows.Row> rows = database.call(sql -> new ChainRows(sql).rows());
      rows.forEach(this::syncWith);
      // Another node may have finished a row that was ending.
      Set<String> stored =
          rows.stream().filter(row -> row.maker() != null).map(ChainRows.Row::id).collect(toSet());
      for (String id : Sets.difference(made.keySet(), stored).immutableCopy()) {
        started().remove(id);
        made.remove(id);
      }
      if (initialized && started().waitsForApplication()) {
        started().initialize();
      }
      followed = rows.stream().anyMatch(ChainRows.Row::ending) ? -1 : revision;
    }
    return REST;
  }

  private void syncWith(ChainRows.Row row) {
    if (row.maker() == Chain.Maker.MONITOR && !Objects.equals(made.get(row.id()), row.revision())) {
      Settings recipe = new Settings(JsonValues.readObject(row.recipe()));
      started().remove(row.id());
      try {
        started()
            .create(
                row.id(),
                recipe.text("definition"),
                Maps.transformValues(recipe.section("substitutions").values(), String::valueOf));
      } catch (ChainException e) {
        System.getLogger(RunningChains.class.getName()).log(ERROR, e.getMessage());
      }
      made.put(row.id(), row.revision());
    } else if (row.ending()
        && (row.idle() || database.call(sql -> new ChainRows(sql).waiting(row.id(), 1)) == 0)) {
      started().remove(row.id());
      made.remove(row.id());
      database.run(sql -> new ChainRows(sql).finish(row));
    }
  }

  /** False for a monitor's chain that is about to be replaced by another of its ID. */
  boolean isCurrent(Chain chain) {
    return chain.maker() != Chain.Maker.MONITOR
        || Objects.equals(
            made.get(chain.id()), database.call(sql -> new ChainRows(sql).revisionOf(chain.id())));
  }

  /** Whether input is queued until a monitor says that the application is initialized. */
  public boolean waitsForApplication() {
    return started().waitsForApplication();
  }

  public Optional<Chain> find(String id) {
    return started().find(id);
  }

  List<Chain> all() {
    return started().all();
  }

  /** How many messages wait in the queue of events; nothing while its broker is away. */
  public OptionalLong queued() {
    return find(Connectivity.QUEUE_CHAIN)
        .map(RunningChains::queuedFor)
        .orElse(OptionalLong.empty());
  }

  static OptionalLong queuedFor(Chain chain) {
    return chain.transport().map(Transport::queuedAtPeer).orElse(OptionalLong.empty());
  }

  private Chains started() {
    Chains all = chains;
    if (all == null) {
      throw new UnavailableException("The chains have not started", null);
    }
    return all;
  }
}
