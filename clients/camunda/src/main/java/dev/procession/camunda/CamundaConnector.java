package dev.procession.camunda;

import static java.util.Objects.requireNonNullElse;

import dev.procession.emitter.EventSink;
import dev.procession.emitter.connector.ConnectorSettings;
import dev.procession.emitter.connector.Definitions;
import dev.procession.emitter.connector.DeployedDefinition;
import dev.procession.emitter.connector.Recording;
import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.List;
import org.camunda.bpm.engine.ProcessEngine;
import org.camunda.bpm.engine.ProcessEngineConfiguration;
import org.camunda.bpm.engine.RepositoryService;
import org.camunda.bpm.engine.impl.cfg.ProcessEngineConfigurationImpl;
import org.camunda.bpm.engine.impl.cfg.ProcessEnginePlugin;
import org.camunda.bpm.engine.impl.history.HistoryLevel;
import org.camunda.bpm.engine.impl.history.handler.CompositeHistoryEventHandler;
import org.camunda.bpm.engine.impl.persistence.deploy.Deployer;
import org.camunda.bpm.engine.repository.ProcessDefinition;

/**
 * Reports a Camunda 7 engine's definitions and instances to Procession. Add it before the engine is
 * built:
 *
 * <pre>
 * configuration.getProcessEnginePlugins().add(new CamundaConnector(emitter));
 * </pre>
 */
public final class CamundaConnector implements ProcessEnginePlugin {
  private static final System.Logger LOG = System.getLogger(CamundaConnector.class.getName());

  private final EventSink sink;
  private final Definitions definitions;
  private final HistoryHandler handler;

  /** With the source {@code camunda} and every variable. */
  public CamundaConnector(EventSink sink) {
    this(sink, new ConnectorSettings("camunda"));
  }

  public CamundaConnector(EventSink sink, ConnectorSettings settings) {
    this.sink = sink;
    definitions = new Definitions(settings);
    handler = new HistoryHandler(sink, settings, definitions);
  }

  /** Refuses an engine that would report nothing, before it opens its database. */
  @Override
  public void preInit(ProcessEngineConfigurationImpl configuration) {
    if (ProcessEngineConfiguration.HISTORY_NONE.equalsIgnoreCase(configuration.getHistory())) {
      throw new IllegalStateException(
          "Expected the history level 'activity' or above for Procession, but found 'none'");
    }
    List<Deployer> deployers =
        new ArrayList<>(requireNonNullElse(configuration.getCustomPostDeployers(), List.of()));
    deployers.add(handler);
    configuration.setCustomPostDeployers(deployers);
  }

  /** The engine ignores its list of custom handlers once an application has set one of its own. */
  @Override
  public void postInit(ProcessEngineConfigurationImpl configuration) {
    configuration.setHistoryEventHandler(
        new CompositeHistoryEventHandler(configuration.getHistoryEventHandler(), handler));
  }

  /** The level {@code auto} is settled only now. */
  @Override
  public void postProcessEngineBuild(ProcessEngine engine) {
    if (engine.getProcessEngineConfiguration() instanceof ProcessEngineConfigurationImpl built
        && built.getHistoryLevel().getId() < HistoryLevel.HISTORY_LEVEL_AUDIT.getId()) {
      LOG.log(
          Level.WARNING,
          "Procession gets activities from the history level activity and variables from audit,"
              + " but the level is {0}",
          built.getHistoryLevel().getName());
    }
    Recording.guarded(() -> sendAll(engine.getRepositoryService()));
  }

  private void sendAll(RepositoryService repository) {
    List<DeployedDefinition> all = new ArrayList<>();
    for (ProcessDefinition each : repository.createProcessDefinitionQuery().list()) {
      all.add(
          CamundaTranslation.definition(
              each,
              () ->
                  repository
                      .getResourceAsStream(each.getDeploymentId(), each.getResourceName())
                      .readAllBytes()));
    }
    definitions.sendAll(all, sink);
  }
}
