package dev.procession.ejb;

import dev.procession.ejb.alert.KpiWatch;
import dev.procession.ejb.chain.RunningChains;
import dev.procession.ejb.listener.CustomListeners;
import dev.procession.ejb.model.Catalog;
import dev.procession.ejb.model.ProcessState;
import dev.procession.ejb.model.Sweeper;
import dev.procession.ejb.node.Nodes;
import dev.procession.ejb.outbox.Courier;
import dev.procession.ejb.removal.Deletions;
import dev.procession.ejb.removal.Expiry;
import dev.procession.ejb.schedule.Builds;
import dev.procession.ejb.schedule.ContextWakeups;
import dev.procession.ejb.schedule.Leases;
import dev.procession.ejb.schedule.Loop;
import dev.procession.ejb.schedule.Recovery;
import dev.procession.ejb.schedule.Scheduler;
import dev.procession.ejb.schedule.Wakeups;
import dev.procession.ejb.schedule.Watermark;
import dev.procession.ejb.store.Database;
import dev.procession.ejb.user.BrokerUsers;
import jakarta.annotation.PostConstruct;
import jakarta.annotation.PreDestroy;
import jakarta.annotation.Resource;
import jakarta.ejb.DependsOn;
import jakarta.ejb.Singleton;
import jakarta.ejb.Startup;
import jakarta.ejb.TransactionManagement;
import jakarta.ejb.TransactionManagementType;
import jakarta.enterprise.concurrent.ManagedThreadFactory;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Starts the server's loops once the schema is in place, and stops them in order. */
@Singleton
@Startup
@DependsOn("Schema")
@TransactionManagement(TransactionManagementType.BEAN)
@SuppressWarnings("NullAway.Init") // A session bean has no constructor for the container to inject.
public class Server {
  @Resource private ManagedThreadFactory threads;
  @Inject private Nodes nodes;
  @Inject private Watermark watermark;
  @Inject private Scheduler scheduler;
  @Inject private Leases leases;
  @Inject private RunningChains chains;
  @Inject private Database database;
  @Inject private Catalog catalog;
  @Inject private CustomListeners listeners;
  @Inject private Recovery recovery;
  @Inject private Wakeups wakeups;
  @Inject private ContextWakeups contexts;
  @Inject private Builds builds;
  @Inject private Sweeper sweeper;
  @Inject private Expiry expiry;
  @Inject private Deletions deletions;
  @Inject private KpiWatch kpiWatch;
  @Inject private Courier courier;
  @Inject private BrokerUsers brokerUsers;

  private final List<Loop> sources = new ArrayList<>();
  private final Loop heartbeat =
      new Loop(
          "heartbeat", () -> nodes.beat(chains.hasLostBroker() ? null : watermark.ofThisNode()));

  @PostConstruct
  void start() {
    nodes.join(System.getProperty("jboss.host.name") + ":" + Resources.dataFolder().normalize());
    heartbeat.start(threads);
    scheduler.start(threads);
    leases.start(threads);
    try {
      chains.start(threads);
      listeners.checkAtStart(
          database.call(catalog::all).stream().map(ProcessState::newestModel).toList());
      chains.logicLoaded();
    } catch (RuntimeException e) {
      // The container does not destroy a bean that it could not construct.
      stop();
      throw e;
    }
    sources.add(new Loop("chains", chains::step));
    sources.add(new Loop("cut-off", chains::standAsideWhileCutOff));
    sources.add(new Loop("broker-users", brokerUsers::step));
    sources.add(new Loop("recovery", recovery::step));
    sources.add(new Loop("wakeups", wakeups::step));
    sources.add(contexts.loop());
    sources.add(onLeader("builds", builds::step));
    sources.add(onLeader("sweeper", sweeper::step));
    sources.add(onLeader("retention", expiry::step));
    sources.add(onLeader("deletions", deletions::step));
    sources.add(onLeader("kpi-alerts", kpiWatch::step));
    sources.add(onLeader("outbox", () -> courier.step(threads)));
    sources.forEach(loop -> loop.start(threads));
  }

  @PreDestroy
  void stop() {
    sources.forEach(Loop::stop);
    courier.stop();
    chains.stop();
    scheduler.stop();
    leases.stop();
    heartbeat.stop();
    nodes.leave();
  }

  private Loop onLeader(String name, Supplier<Duration> step) {
    return new Loop(name, () -> nodes.leads() ? step.get() : Loop.RETRY);
  }
}
