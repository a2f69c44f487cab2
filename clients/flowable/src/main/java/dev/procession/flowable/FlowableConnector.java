package dev.procession.flowable;

import dev.procession.emitter.EventSink;
import dev.procession.emitter.connector.ConnectorSettings;
import dev.procession.emitter.connector.Definitions;
import org.flowable.common.engine.impl.AbstractEngineConfiguration;
import org.flowable.common.engine.impl.EngineConfigurator;
import org.flowable.common.engine.impl.history.HistoryLevel;
import org.flowable.engine.impl.cfg.ProcessEngineConfigurationImpl;

/**
 * Reports a Flowable 7 engine's definitions and instances to Procession. Add it before the engine
 * is built:
 *
 * <pre>
 * configuration.addConfigurator(new FlowableConnector(emitter));
 * </pre>
 */
public final class FlowableConnector implements EngineConfigurator {
  private final EventSink sink;
  private final ConnectorSettings settings;

  /** With the source {@code flowable} and every variable. */
  public FlowableConnector(EventSink sink) {
    this(sink, new ConnectorSettings("flowable"));
  }

  public FlowableConnector(EventSink sink, ConnectorSettings settings) {
    this.sink = sink;
    this.settings = settings;
  }

  /** Refuses an engine that would report nothing, before it opens its database. */
  @Override
  public void beforeInit(AbstractEngineConfiguration configuration) {
    if (!(configuration instanceof ProcessEngineConfigurationImpl engine)) {
      throw new IllegalStateException(
          "Expected the configuration of a process engine, but found " + configuration.getClass());
    }
    engine.initHistoryLevel();
    if (!engine.getHistoryLevel().isAtLeast(HistoryLevel.ACTIVITY)
        && !engine.isEnableProcessDefinitionHistoryLevel()) {
      throw new IllegalStateException(
          "Expected the history level 'activity' or above for Procession, but found '%s'"
              .formatted(engine.getHistoryLevel().getKey()));
    }
    if (!engine.isEnableEventDispatcher()) {
      throw new IllegalStateException(
          "Expected the event dispatcher to be on for Procession, but found it off");
    }
  }

  @Override
  public void configure(AbstractEngineConfiguration configuration) {
    Definitions definitions = new Definitions(settings);
    configuration.addEngineLifecycleListener(new EngineStart(definitions, sink));
    configuration
        .getEventDispatcher()
        .addEventListener(new EngineListener(sink, settings, definitions), EngineListener.types());
  }

  @Override
  public int getPriority() {
    return 0;
  }
}
