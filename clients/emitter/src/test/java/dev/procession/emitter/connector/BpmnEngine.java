package dev.procession.emitter.connector;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** What tests do with a real engine, in words that fit both makes. */
public interface BpmnEngine extends AutoCloseable {
  /** An open user task. */
  record Task(String id, String activityId) {}

  /** A row of the engine's history of activities. Name, assignee and end may be null. */
  record Run(
      String id, String activityId, String name, String assignee, Instant start, Instant end) {}

  /** The text of a diagram that lies beside this class. */
  static String diagram(String name) {
    try (InputStream file = BpmnEngine.class.getResourceAsStream(name + ".bpmn")) {
      return new String(file.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns the deployment's ID. */
  String deploy(String diagram);

  /** Deletes a deployment with its instances and their history. */
  void undeploy(String deployment);

  /** Stops the engine's clock at a time. */
  void setTime(Instant time);

  String start(String process, String businessKey, Map<String, Object> variables);

  List<Task> tasks(String instance);

  void assign(Task task, String user);

  void complete(Task task, Map<String, Object> variables);

  void setVariable(String instance, String name, Object value);

  void setTaskVariable(Task task, String name, Object value);

  /** The IDs of its timers' jobs. */
  List<String> timers(String instance);

  void fire(String timer);

  List<String> awaitedMessages(String instance);

  void sendMessage(String instance, String message);

  void delete(String instance, String reason);

  String calledBy(String instance);

  /** Without sequence flows. */
  List<Run> history(String instance);

  long countInstances(String process);

  long countRunning(String process);

  @Override
  void close();
}
