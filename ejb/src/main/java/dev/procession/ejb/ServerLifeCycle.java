package dev.procession.ejb;

import dev.procession.ejb.analysis.ForecastUpkeep;
import dev.procession.ejb.analysis.fact.FactUpkeep;
import dev.procession.ejb.analysis.fact.Facts;
import dev.procession.ejb.catalog.Catalog;
import dev.procession.ejb.catalog.ListenerClasses;
import dev.procession.ejb.delivery.OutboxRelay;
import dev.procession.ejb.delivery.alert.EarlyWarnings;
import dev.procession.ejb.delivery.alert.KpiAlerts;
import dev.procession.ejb.delivery.view.ViewMails;
import dev.procession.ejb.intake.RunningChains;
import dev.procession.ejb.intake.StoreCheck;
import dev.procession.ejb.monitor.Monitors;
import dev.procession.ejb.node.Loop;
import dev.procession.ejb.node.Nodes;
import dev.procession.ejb.operations.Health;
import dev.procession.ejb.operations.removal.Deletions;
import dev.procession.ejb.operations.removal.Expiry;
import dev.procession.ejb.operations.removal.GenerationSweeper;
import dev.procession.ejb.operations.reporting.ReportingViews;
import dev.procession.ejb.store.Database;
import dev.procession.ejb.store.DatabaseWatch;
import dev.procession.ejb.user.BrokerUsers;
import dev.procession.ejb.user.Users;
import dev.procession.ejb.work.ContextWakeups;
import dev.procession.ejb.work.GenerationBuilder;
import dev.procession.ejb.work.Leases;
import dev.procession.ejb.work.Recovery;
import dev.procession.ejb.work.Scheduler;
import dev.procession.ejb.work.Wakeups;
import dev.procession.ejb.work.Watermark;
import dev.procession.engine.language.ListenerClass;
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
public class ServerLifeCycle {
  @Resource private ManagedThreadFactory threads;
  @Inject private DatabaseWatch databaseWatch;
  @Inject private StoreCheck storeCheck;
  @Inject private Health health;
  @Inject private Users users;
  @Inject private Nodes nodes;
  @Inject private Watermark watermark;
  @Inject private Scheduler scheduler;
  @Inject private Leases leases;
  @Inject private RunningChains chains;
  @Inject private Database database;
  @Inject private Catalog catalog;
  @Inject private ListenerClasses listeners;
  @Inject private Monitors monitors;
  @Inject private Recovery recovery;
  @Inject private Wakeups wakeups;
  @Inject private ContextWakeups contexts;
  @Inject private GenerationBuilder builds;
  @Inject private GenerationSweeper sweeper;
  @Inject private Expiry expiry;
  @Inject private Deletions deletions;
  @Inject private ReportingViews views;
  @Inject private KpiAlerts kpiAlerts;
  @Inject private ViewMails viewMails;
  @Inject private OutboxRelay outboxRelay;
  @Inject private BrokerUsers brokerUsers;
  @Inject private Facts facts;
  @Inject private FactUpkeep factUpkeep;
  @Inject private ForecastUpkeep forecastUpkeep;
  @Inject private EarlyWarnings earlyWarnings;

  private final List<Loop> sources = new ArrayList<>();

  /** They run first and stop last, since any other loop may hang without them. */
  private final List<Loop> watches =
      List.of(
          new Loop("database", () -> databaseWatch.step()),
          new Loop("health", () -> health.step()));

  private final Loop heartbeat =
      new Loop(
          "heartbeat", () -> nodes.beat(chains.hasLostBroker() ? null : watermark.ofThisNode()));

  @PostConstruct
  void start() {
    watches.forEach(loop -> loop.start(threads));
    users.createFirstAdmin(System.getenv().getOrDefault("PROCESSION_PASSWORD", ""));
    nodes.join(System.getProperty("jboss.host.name") + ":" + Resources.dataFolder().normalize());
    heartbeat.start(threads);
    scheduler.start(threads);
    leases.start(threads);
    try {
      chains.start(threads);
      List<ListenerClass> named = new ArrayList<>(monitors.listenerClasses());
      database
          .call(catalog::all)
          .forEach(each -> named.addAll(each.newestModel().listenerClasses()));
      listeners.checkAtStart(named);
      chains.logicLoaded();
    } catch (RuntimeException e) {
      // The container does not destroy a bean that it could not construct.
      stop();
      throw e;
    }
    sources.add(new Loop("chains", chains::step));
    sources.add(new Loop("cut-off", chains::standAsideWhileCutOff));
    sources.add(new Loop("broker-users", brokerUsers::step));
    sources.add(storeCheck.loop());
    sources.add(new Loop("facts", () -> factUpkeep.step(chains::queued)));
    sources.add(new Loop("forecasts", () -> forecastUpkeep.step(factUpkeep::hasBacklog)));
    sources.add(
        onLeader("early-warnings", () -> earlyWarnings.step(id -> watermark.times().of(id))));
    sources.add(contexts.loop());
    sources.add(builds.loop());
    sources.add(onLeader("sweeper", sweeper::step));
    sources.add(onLeader("retention", expiry::step));
    sources.add(onLeader("deletions", deletions::step));
    sources.add(onLeader("views", views::step));
    sources.add(onLeader("kpi-alerts", kpiAlerts::step));
    sources.add(onLeader("view-mails", viewMails::step));
    sources.add(onLeader("outbox", () -> outboxRelay.step(threads)));
    health.watch(sources);
    List<Loop> vital = List.of(new Loop("recovery", recovery::step), wakeups.loop());
    health.watchVital(vital);
    health.watchVital(List.of(heartbeat, scheduler.loop(), leases.loop()));
    sources.addAll(vital);
    sources.forEach(loop -> loop.start(threads));
  }

  @PreDestroy
  void stop() {
    sources.forEach(Loop::stop);
    outboxRelay.stop();
    chains.stop();
    scheduler.stop();
    leases.stop();
    heartbeat.stop();
    nodes.leave();
    watches.forEach(Loop::stop);
    databaseWatch.close();
    facts.close();
  }

  private Loop onLeader(String name, Supplier<Duration> step) {
    return new Loop(name, () -> nodes.leads() ? step.get() : Loop.RETRY);
  }
}
