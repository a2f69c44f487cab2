package dev.procession.camunda;

import dev.procession.emitter.EventSink;
import dev.procession.emitter.connector.ConnectorSettings;
import dev.procession.emitter.connector.Definitions;
import dev.procession.emitter.connector.Recording;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import org.camunda.bpm.engine.impl.cfg.TransactionState;
import org.camunda.bpm.engine.impl.context.Context;
import org.camunda.bpm.engine.impl.history.event.HistoryEvent;
import org.camunda.bpm.engine.impl.history.handler.HistoryEventHandler;
import org.camunda.bpm.engine.impl.interceptor.CommandContext;
import org.camunda.bpm.engine.impl.persistence.deploy.Deployer;
import org.camunda.bpm.engine.impl.persistence.entity.DeploymentEntity;

/**
 * Gives each command a recording, which is emitted when the transaction commits. That may be long
 * after the command, where Spring or JTA owns the transaction. Any thread may call it.
 */
final class HistoryHandler implements HistoryEventHandler, Deployer {
  private final EventSink sink;
  private final ConnectorSettings settings;
  private final Definitions definitions;

  /** Weak, so that a command that fails in any way leaves nothing behind. */
  private final Map<CommandContext, Recording> recordings =
      Collections.synchronizedMap(new WeakHashMap<>());

  HistoryHandler(EventSink sink, ConnectorSettings settings, Definitions definitions) {
    this.sink = sink;
    this.settings = settings;
    this.definitions = definitions;
  }

  @Override
  public void handleEvent(HistoryEvent event) {
    if (CamundaTranslation.concerns(event)) {
      CommandContext command = Context.getCommandContext();
      Recording.guarded(() -> new CamundaTranslation(command, recording(command)).add(event));
    }
  }

  @Override
  public void handleEvents(List<HistoryEvent> events) {
    events.forEach(this::handleEvent);
  }

  /** The engine also deploys old deployments again, to fill its cache. */
  @Override
  public void deploy(DeploymentEntity deployment) {
    if (deployment.isNew() && deployment.getDeployedProcessDefinitions() != null) {
      CommandContext command = Context.getCommandContext();
      Recording.guarded(() -> new CamundaTranslation(command, recording(command)).add(deployment));
    }
  }

  private Recording recording(CommandContext command) {
    Recording begun = recordings.get(command);
    if (begun != null) {
      return begun;
    }
    Recording recording = new Recording(settings, definitions);
    command
        .getTransactionContext()
        .addTransactionListener(
            TransactionState.COMMITTED,
            committed -> {
              recordings.remove(committed);
              recording.emitTo(sink);
            });
    recordings.put(command, recording);
    return recording;
  }
}
