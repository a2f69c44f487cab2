package dev.procession.camunda;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.procession.emitter.connector.ActivityRun;
import dev.procession.emitter.connector.DeployedDefinition;
import dev.procession.emitter.connector.InstanceRecording;
import dev.procession.emitter.connector.JsonText;
import dev.procession.emitter.connector.Recording;
import java.util.concurrent.Callable;
import org.camunda.bpm.engine.history.HistoricProcessInstance;
import org.camunda.bpm.engine.impl.history.event.HistoricActivityInstanceEventEntity;
import org.camunda.bpm.engine.impl.history.event.HistoricProcessInstanceEventEntity;
import org.camunda.bpm.engine.impl.history.event.HistoricTaskInstanceEventEntity;
import org.camunda.bpm.engine.impl.history.event.HistoricVariableUpdateEventEntity;
import org.camunda.bpm.engine.impl.history.event.HistoryEvent;
import org.camunda.bpm.engine.impl.history.event.HistoryEventTypes;
import org.camunda.bpm.engine.impl.interceptor.CommandContext;
import org.camunda.bpm.engine.impl.persistence.entity.DeploymentEntity;
import org.camunda.bpm.engine.impl.persistence.entity.ExecutionEntity;
import org.camunda.bpm.engine.impl.persistence.entity.TaskEntity;
import org.camunda.bpm.engine.impl.persistence.entity.VariableInstanceEntity;
import org.camunda.bpm.engine.repository.ProcessDefinition;
import org.camunda.bpm.engine.variable.value.SerializableValue;
import org.camunda.bpm.engine.variable.value.TypedValue;
import org.jspecify.annotations.Nullable;

/**
 * Puts Camunda's history events into a recording. It copies at once, since the engine reuses the
 * object of a start for its end. For the command's thread.
 */
record CamundaTranslation(CommandContext command, Recording recording) {

  /** Cases and free-standing tasks have no instance. */
  static boolean concerns(HistoryEvent event) {
    if (event.getProcessInstanceId() == null) {
      return false;
    }
    if (event instanceof HistoricVariableUpdateEventEntity variable) {
      return event.getProcessInstanceId().equals(event.getExecutionId())
          && variable.getTaskId() == null
          && (event.isEventOfType(HistoryEventTypes.VARIABLE_INSTANCE_CREATE)
              || event.isEventOfType(HistoryEventTypes.VARIABLE_INSTANCE_UPDATE));
    }
    return event instanceof HistoricProcessInstanceEventEntity
        || event instanceof HistoricActivityInstanceEventEntity
        || event instanceof HistoricTaskInstanceEventEntity;
  }

  static DeployedDefinition definition(ProcessDefinition definition, Callable<byte[]> file) {
    return new DeployedDefinition(
        definition.getId(), definition.getKey(), definition.getVersion(), file);
  }

  void add(DeploymentEntity deployment) {
    for (ProcessDefinition each : deployment.getDeployedProcessDefinitions()) {
      recording.definition(
          each.getId(),
          () -> definition(each, () -> deployment.getResource(each.getResourceName()).getBytes()));
    }
  }

  void add(HistoryEvent event) {
    ExecutionEntity root = execution(event.getProcessInstanceId());
    if (root == null) {
      return;
    }
    recording.definition(root.getProcessDefinitionId(), () -> read(root.getProcessDefinition()));
    String key = event.getProcessDefinitionKey();
    InstanceRecording instance =
        recording.instance(
            key == null ? root.getProcessDefinition().getKey() : key,
            root.getProcessDefinitionId(),
            root.getId(),
            root.getBusinessKey());
    if (event instanceof HistoricProcessInstanceEventEntity history) {
      addInstance(instance, history);
    } else if (event instanceof HistoricActivityInstanceEventEntity run) {
      addStep(instance, run);
    } else if (event instanceof HistoricTaskInstanceEventEntity task) {
      // The end of an activity does not name the assignee, but that of its task does.
      instance.assigned(task.getActivityInstanceId(), task.getAssignee());
    } else if (event instanceof HistoricVariableUpdateEventEntity variable) {
      instance.variable(
          variable.getVariableName(), () -> value(variable), variable.getTimestamp().toInstant());
    }
  }

  private DeployedDefinition read(ProcessDefinition definition) {
    return definition(
        definition,
        () ->
            command
                .getResourceManager()
                .findResourceByDeploymentIdAndResourceName(
                    definition.getDeploymentId(), definition.getResourceName())
                .getBytes());
  }

  private static void addInstance(
      InstanceRecording instance, HistoricProcessInstanceEventEntity history) {
    if (history.isEventOfType(HistoryEventTypes.PROCESS_INSTANCE_START)) {
      instance.started(history.getStartTime().toInstant(), history.getSuperProcessInstanceId());
    } else if (history.isEventOfType(HistoryEventTypes.PROCESS_INSTANCE_END)) {
      boolean completed = HistoricProcessInstance.STATE_COMPLETED.equals(history.getState());
      instance.ended(history.getEndTime().toInstant(), !completed, history.getDeleteReason());
    }
  }

  private void addStep(InstanceRecording instance, HistoricActivityInstanceEventEntity run) {
    ActivityRun step =
        new ActivityRun(
            run.getId(), run.getActivityId(), run.getActivityName(), run.getActivityType());
    if (run.isEventOfType(HistoryEventTypes.ACTIVITY_INSTANCE_START)) {
      instance.stepStarted(step, run.getStartTime().toInstant());
    } else if (run.isEventOfType(HistoryEventTypes.ACTIVITY_INSTANCE_END)) {
      instance.stepEnded(step, run.getEndTime().toInstant(), run.isCanceled());
      ExecutionEntity execution = step.isUserTask() ? execution(run.getExecutionId()) : null;
      if (execution != null && run.isCanceled()) {
        // A cancelled task may be deleted only after its execution has left the activity.
        for (TaskEntity task : execution.getTasks()) {
          instance.assigned(step.id(), task.getAssignee());
        }
      }
    } else if (run.getTaskId() != null) {
      instance.assigned(step.id(), run.getTaskAssignee());
    }
  }

  /**
   * Never deserializes: that could fail, and would make the engine watch the object for changes.
   */
  private @Nullable Object value(HistoricVariableUpdateEventEntity variable) {
    String serializer = variable.getSerializerName();
    byte[] bytes = variable.getByteValue();
    if (bytes != null && ("json".equals(serializer) || serializer.endsWith("application/json"))) {
      return new JsonText(new String(bytes, UTF_8));
    }
    TypedValue value =
        command
            .getDbEntityManager()
            .selectById(VariableInstanceEntity.class, variable.getVariableInstanceId())
            .getTypedValue(false);
    return value instanceof SerializableValue object && !object.isDeserialized()
        ? bytes
        : value.getValue();
  }

  /** The command's cache still has an execution that it has deleted. */
  private @Nullable ExecutionEntity execution(String id) {
    return command.getExecutionManager().findExecutionById(id);
  }
}
