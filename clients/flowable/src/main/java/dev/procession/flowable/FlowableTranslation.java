package dev.procession.flowable;

import static java.util.Objects.requireNonNull;
import static org.flowable.common.engine.api.delegate.event.FlowableEngineEventType.HISTORIC_ACTIVITY_INSTANCE_CREATED;
import static org.flowable.common.engine.api.delegate.event.FlowableEngineEventType.HISTORIC_PROCESS_INSTANCE_CREATED;

import dev.procession.emitter.EventSink;
import dev.procession.emitter.connector.ActivityRun;
import dev.procession.emitter.connector.DeployedDefinition;
import dev.procession.emitter.connector.InstanceRecording;
import dev.procession.emitter.connector.Recording;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import org.flowable.common.engine.api.delegate.event.FlowableEngineEventType;
import org.flowable.common.engine.api.delegate.event.FlowableEntityEvent;
import org.flowable.common.engine.api.delegate.event.FlowableEvent;
import org.flowable.engine.delegate.event.FlowableActivityCancelledEvent;
import org.flowable.engine.delegate.event.FlowableActivityEvent;
import org.flowable.engine.history.DeleteReason;
import org.flowable.engine.history.HistoricActivityInstance;
import org.flowable.engine.history.HistoricProcessInstance;
import org.flowable.engine.impl.persistence.entity.ExecutionEntity;
import org.flowable.engine.impl.util.CommandContextUtil;
import org.flowable.engine.impl.util.ProcessDefinitionUtil;
import org.flowable.engine.repository.ProcessDefinition;
import org.flowable.variable.api.event.FlowableVariableEvent;
import org.joda.time.ReadableInstant;
import org.joda.time.ReadablePartial;
import org.jspecify.annotations.Nullable;

/** Puts the events of one of Flowable's commands into a recording. For one thread at a time. */
final class FlowableTranslation {
  private static final String BOUNDARY_EVENT = "boundaryEvent";

  /** Why the engine deletes all that is left of a multi-instance activity once that is over. */
  private static final String REPETITION_ENDED = "MI_END";

  private final Recording recording;

  /** Read only at the commit, since the engine assigns a task after it has reported the start. */
  private final IdentityHashMap<HistoricActivityInstance, InstanceRecording> userTasks =
      new IdentityHashMap<>();

  /** The run that ended last of each boundary event, by instance and activity. */
  private final Map<List<String>, HistoricActivityInstance> boundaries = new HashMap<>();

  private final Set<String> fired = new HashSet<>();
  private final Set<String> cancelledExecutions = new HashSet<>();

  FlowableTranslation(Recording recording) {
    this.recording = recording;
  }

  /** The engine initializes entities of all kinds. */
  static boolean concerns(FlowableEvent event) {
    return event.getType() != FlowableEngineEventType.ENTITY_INITIALIZED
        || (event instanceof FlowableEntityEvent change
            && change.getEntity() instanceof ProcessDefinition);
  }

  static DeployedDefinition definition(ProcessDefinition definition, Callable<byte[]> file) {
    return new DeployedDefinition(
        definition.getId(), definition.getKey(), definition.getVersion(), file);
  }

  void add(FlowableEvent event) {
    if (event instanceof FlowableVariableEvent variable) {
      addVariable(variable);
    } else if (event instanceof FlowableActivityCancelledEvent cancelled) {
      cancelledExecutions.add(cancelled.getExecutionId());
    } else if (event instanceof FlowableActivityEvent completed) {
      addFiring(completed);
    } else if (event instanceof FlowableEntityEvent change) {
      if (change.getEntity() instanceof HistoricActivityInstance run) {
        addStep(run, event.getType() == HISTORIC_ACTIVITY_INSTANCE_CREATED);
      } else if (change.getEntity() instanceof HistoricProcessInstance instance) {
        addInstance(instance, event.getType() == HISTORIC_PROCESS_INSTANCE_CREATED);
      } else if (change.getEntity() instanceof ProcessDefinition deployed) {
        recording.definition(deployed.getId(), () -> read(deployed));
      }
    }
  }

  void emitTo(EventSink sink) {
    userTasks.forEach((task, instance) -> instance.assigned(task.getId(), task.getAssignee()));
    recording.emitTo(sink);
  }

  private void addInstance(HistoricProcessInstance history, boolean starts) {
    InstanceRecording instance = instance(history.getId());
    if (starts) {
      instance.started(history.getStartTime().toInstant(), history.getSuperProcessInstanceId());
    } else {
      String reason = history.getDeleteReason();
      boolean cancelled = reason != null && !reason.startsWith(DeleteReason.TERMINATE_END_EVENT);
      instance.ended(history.getEndTime().toInstant(), cancelled, cancelled ? reason : null);
    }
  }

  private void addStep(HistoricActivityInstance run, boolean starts) {
    InstanceRecording instance = instance(run.getProcessInstanceId());
    ActivityRun step =
        new ActivityRun(
            run.getId(), run.getActivityId(), run.getActivityName(), run.getActivityType());
    if (starts) {
      instance.stepStarted(step, run.getStartTime().toInstant());
    } else {
      instance.stepEnded(step, run.getEndTime().toInstant(), isCancelled(run));
      if (BOUNDARY_EVENT.equals(run.getActivityType())) {
        boundaries.put(List.of(run.getProcessInstanceId(), run.getActivityId()), run);
      }
    }
    if (step.isUserTask()) {
      userTasks.put(run, instance);
    }
  }

  /** History has a run of each boundary event that was armed, and does not say if it fired. */
  private void addFiring(FlowableActivityEvent completed) {
    HistoricActivityInstance run =
        boundaries.get(List.of(completed.getProcessInstanceId(), completed.getActivityId()));
    if (run != null && fired.add(run.getId())) {
      addStep(run, false);
    }
  }

  /**
   * A terminate end event deletes itself together with what it cancels, and so does the run that
   * ends a multi-instance activity.
   */
  private boolean isCancelled(HistoricActivityInstance run) {
    if (BOUNDARY_EVENT.equals(run.getActivityType())) {
      return !fired.contains(run.getId());
    }
    if (REPETITION_ENDED.equals(run.getDeleteReason())) {
      return cancelledExecutions.contains(run.getExecutionId());
    }
    return run.getDeleteReason() != null && !"endEvent".equals(run.getActivityType());
  }

  private void addVariable(FlowableVariableEvent variable) {
    String id = variable.getProcessInstanceId();
    if (id != null && id.equals(variable.getExecutionId()) && variable.getTaskId() == null) {
      Instant now =
          CommandContextUtil.getProcessEngineConfiguration()
              .getClock()
              .getCurrentTime()
              .toInstant();
      instance(id)
          .variable(variable.getVariableName(), () -> plain(variable.getVariableValue()), now);
    }
  }

  private static @Nullable Object plain(@Nullable Object value) {
    if (value instanceof ReadableInstant time) {
      return Instant.ofEpochMilli(time.getMillis());
    }
    return value instanceof ReadablePartial ? value.toString() : value;
  }

  /** The command's cache still has an instance that it has deleted. */
  private InstanceRecording instance(String id) {
    ExecutionEntity root = CommandContextUtil.getExecutionEntityManager().findById(id);
    String key = root.getProcessDefinitionKey();
    if (key == null) {
      key = ProcessDefinitionUtil.getProcessDefinition(root.getProcessDefinitionId()).getKey();
    }
    String definition = root.getProcessDefinitionId();
    recording.definition(
        definition, () -> read(ProcessDefinitionUtil.getProcessDefinition(definition)));
    return recording.instance(key, definition, id, root.getBusinessKey());
  }

  /** Through its deployment, which the command's cache has before the database does. */
  private static DeployedDefinition read(ProcessDefinition definition) {
    return definition(
        definition,
        () ->
            requireNonNull(
                    CommandContextUtil.getDeploymentEntityManager()
                        .findById(definition.getDeploymentId())
                        .getResources()
                        .get(definition.getResourceName()))
                .getBytes());
  }
}
