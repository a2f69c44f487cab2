package dev.procession.flowable;

import dev.procession.emitter.EventSink;
import dev.procession.emitter.connector.ConnectorSettings;
import dev.procession.emitter.connector.Definitions;
import dev.procession.emitter.connector.Recording;
import java.util.UUID;
import org.flowable.common.engine.api.delegate.event.AbstractFlowableEventListener;
import org.flowable.common.engine.api.delegate.event.FlowableEngineEventType;
import org.flowable.common.engine.api.delegate.event.FlowableEvent;
import org.flowable.common.engine.api.delegate.event.FlowableEventType;
import org.flowable.common.engine.impl.cfg.TransactionState;
import org.flowable.common.engine.impl.context.Context;
import org.flowable.common.engine.impl.interceptor.CommandContext;

/**
 * Gives each command a recording, which is emitted when the transaction commits. That may be long
 * after the command, where Spring or JTA owns the transaction. Any thread may call it.
 */
final class EngineListener extends AbstractFlowableEventListener {
  private final String attribute = "procession-" + UUID.randomUUID();
  private final EventSink sink;
  private final ConnectorSettings settings;
  private final Definitions definitions;

  EngineListener(EventSink sink, ConnectorSettings settings, Definitions definitions) {
    this.sink = sink;
    this.settings = settings;
    this.definitions = definitions;
  }

  /**
   * Mostly history's events, since only they carry the ID of a run and the times that history
   * keeps. The engine fires none of them for a sequence flow.
   */
  static FlowableEventType[] types() {
    return new FlowableEventType[] {
      FlowableEngineEventType.HISTORIC_PROCESS_INSTANCE_CREATED,
      FlowableEngineEventType.HISTORIC_PROCESS_INSTANCE_ENDED,
      FlowableEngineEventType.HISTORIC_ACTIVITY_INSTANCE_CREATED,
      FlowableEngineEventType.HISTORIC_ACTIVITY_INSTANCE_ENDED,
      FlowableEngineEventType.ACTIVITY_COMPLETED,
      FlowableEngineEventType.ACTIVITY_CANCELLED,
      FlowableEngineEventType.ENTITY_INITIALIZED,
      FlowableEngineEventType.VARIABLE_CREATED,
      FlowableEngineEventType.VARIABLE_UPDATED
    };
  }

  @Override
  public void onEvent(FlowableEvent event) {
    if (FlowableTranslation.concerns(event)) {
      Recording.guarded(() -> translation().add(event));
    }
  }

  private FlowableTranslation translation() {
    CommandContext command = Context.getCommandContext();
    if (command.getAttribute(attribute) instanceof FlowableTranslation begun) {
      return begun;
    }
    FlowableTranslation translation = new FlowableTranslation(new Recording(settings, definitions));
    Context.getTransactionContext()
        .addTransactionListener(TransactionState.COMMITTED, after -> translation.emitTo(sink));
    command.addAttribute(attribute, translation);
    return translation;
  }

  @Override
  public boolean isFailOnException() {
    return false;
  }
}
