package dev.procession.flowable;

import dev.procession.emitter.EventSink;
import dev.procession.emitter.connector.Definitions;
import dev.procession.emitter.connector.DeployedDefinition;
import dev.procession.emitter.connector.Recording;
import java.util.ArrayList;
import java.util.List;
import org.flowable.common.engine.api.Engine;
import org.flowable.common.engine.api.engine.EngineLifecycleListener;
import org.flowable.engine.ProcessEngine;
import org.flowable.engine.RepositoryService;
import org.flowable.engine.repository.ProcessDefinition;

/** Sends the definitions that an engine has when it starts. */
record EngineStart(Definitions definitions, EventSink sink) implements EngineLifecycleListener {
  @Override
  public void onEngineBuilt(Engine engine) {
    Recording.guarded(() -> sendAll(((ProcessEngine) engine).getRepositoryService()));
  }

  @Override
  public void onEngineClosed(Engine engine) {
    // The emitter is the application's to close.
  }

  private void sendAll(RepositoryService repository) {
    List<DeployedDefinition> all = new ArrayList<>();
    for (ProcessDefinition each : repository.createProcessDefinitionQuery().list()) {
      all.add(
          FlowableTranslation.definition(
              each,
              () ->
                  repository
                      .getResourceAsStream(each.getDeploymentId(), each.getResourceName())
                      .readAllBytes()));
    }
    definitions.sendAll(all, sink);
  }
}
