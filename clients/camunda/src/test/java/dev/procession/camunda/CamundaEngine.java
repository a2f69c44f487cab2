package dev.procession.camunda;

import dev.procession.emitter.connector.BpmnEngine;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import java.util.Map;
import org.camunda.bpm.engine.ProcessEngine;
import org.camunda.bpm.engine.history.HistoricProcessInstanceQuery;
import org.camunda.bpm.engine.impl.util.ClockUtil;

/** A real Camunda engine, as tests drive it. */
public record CamundaEngine(ProcessEngine engine) implements BpmnEngine {
  @Override
  public String deploy(String diagram) {
    return engine
        .getRepositoryService()
        .createDeployment()
        .addString("test.bpmn", diagram)
        .deploy()
        .getId();
  }

  @Override
  public void undeploy(String deployment) {
    engine.getRepositoryService().deleteDeployment(deployment, true);
  }

  @Override
  public void setTime(Instant time) {
    ClockUtil.setCurrentTime(Date.from(time));
  }

  @Override
  public String start(String process, String businessKey, Map<String, Object> variables) {
    return engine
        .getRuntimeService()
        .startProcessInstanceByKey(process, businessKey, variables)
        .getId();
  }

  @Override
  public List<Task> tasks(String instance) {
    return engine
        .getTaskService()
        .createTaskQuery()
        .processInstanceId(instance)
        .orderByTaskId()
        .asc()
        .list()
        .stream()
        .map(task -> new Task(task.getId(), task.getTaskDefinitionKey()))
        .toList();
  }

  @Override
  public void assign(Task task, String user) {
    engine.getTaskService().setAssignee(task.id(), user);
  }

  @Override
  public void complete(Task task, Map<String, Object> variables) {
    engine.getTaskService().complete(task.id(), variables);
  }

  @Override
  public void setVariable(String instance, String name, Object value) {
    engine.getRuntimeService().setVariable(instance, name, value);
  }

  @Override
  public void setTaskVariable(Task task, String name, Object value) {
    engine.getTaskService().setVariableLocal(task.id(), name, value);
  }

  @Override
  public List<String> timers(String instance) {
    return engine
        .getManagementService()
        .createJobQuery()
        .processInstanceId(instance)
        .timers()
        .list()
        .stream()
        .map(job -> job.getId())
        .toList();
  }

  @Override
  public void fire(String timer) {
    engine.getManagementService().executeJob(timer);
  }

  @Override
  public List<String> awaitedMessages(String instance) {
    return engine
        .getRuntimeService()
        .createEventSubscriptionQuery()
        .processInstanceId(instance)
        .eventType("message")
        .list()
        .stream()
        .map(each -> each.getEventName())
        .sorted()
        .toList();
  }

  @Override
  public void sendMessage(String instance, String message) {
    String waiting =
        engine
            .getRuntimeService()
            .createExecutionQuery()
            .processInstanceId(instance)
            .messageEventSubscriptionName(message)
            .singleResult()
            .getId();
    engine.getRuntimeService().messageEventReceived(message, waiting);
  }

  @Override
  public void delete(String instance, String reason) {
    engine.getRuntimeService().deleteProcessInstance(instance, reason);
  }

  @Override
  public String calledBy(String instance) {
    return engine
        .getRuntimeService()
        .createProcessInstanceQuery()
        .superProcessInstanceId(instance)
        .singleResult()
        .getId();
  }

  @Override
  public List<Run> history(String instance) {
    return engine
        .getHistoryService()
        .createHistoricActivityInstanceQuery()
        .processInstanceId(instance)
        .list()
        .stream()
        .map(
            run ->
                new Run(
                    run.getId(),
                    run.getActivityId(),
                    run.getActivityName(),
                    run.getAssignee(),
                    run.getStartTime().toInstant(),
                    run.getEndTime() == null ? null : run.getEndTime().toInstant()))
        .toList();
  }

  @Override
  public long countInstances(String process) {
    return instances(process).count();
  }

  @Override
  public long countRunning(String process) {
    return instances(process).unfinished().count();
  }

  private HistoricProcessInstanceQuery instances(String process) {
    return engine
        .getHistoryService()
        .createHistoricProcessInstanceQuery()
        .processDefinitionKey(process);
  }

  @Override
  public void close() {
    ClockUtil.reset();
    engine.close();
  }
}
