package dev.procession.emitter.connector;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.procession.api.Event;
import dev.procession.emitter.EventSink;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import java.util.zip.GZIPOutputStream;

/** Sends an engine's definitions, and knows which it has sent. Any thread may call it. */
public final class Definitions {
  /** The attribute by which an event names its definition. */
  static final String ATTRIBUTE = "definition";

  /** So one that was dropped, or deleted with its process, comes back with no restart. */
  static final Duration RESEND_AFTER = Duration.ofHours(1);

  /** The server keeps no more of one process in force. */
  private static final int MOST_VERSIONS = 50;

  /** Leaves the emitter's buffer to the instances. The rest follow with their first event. */
  private static final long BYTES_AT_START = 8 << 20;

  private final String source;
  private final LongSupplier nanos;
  private final Map<String, Long> tried = new ConcurrentHashMap<>();

  public Definitions(ConnectorSettings settings) {
    this(settings, System::nanoTime);
  }

  Definitions(ConnectorSettings settings, LongSupplier nanos) {
    this.source = settings.source();
    this.nanos = nanos;
  }

  /** Sends those that an engine has when it starts: each key's newest, and then the older ones. */
  public void sendAll(List<DeployedDefinition> all, EventSink sink) {
    Map<String, List<DeployedDefinition>> byKey =
        all.stream()
            .sorted(comparing(DeployedDefinition::version).reversed())
            .collect(groupingBy(DeployedDefinition::key));
    AtomicLong bytes = new AtomicLong();
    for (int age = 0; age < MOST_VERSIONS; age++) {
      for (List<DeployedDefinition> versions : byKey.values()) {
        if (age < versions.size() && bytes.get() < BYTES_AT_START) {
          DeployedDefinition definition = versions.get(age);
          Recording.guarded(
              () -> {
                Event event = eventOf(definition);
                bytes.addAndGet(requireNonNull(event.data()).length());
                send(event, sink);
              });
        }
      }
    }
  }

  boolean isDue(String id) {
    Long last = tried.get(id);
    return last == null || nanos.getAsLong() - last >= RESEND_AFTER.toNanos();
  }

  /** A failure counts too, or each event of an instance would repeat it. */
  void noteTried(String id) {
    tried.put(id, nanos.getAsLong());
  }

  void send(Event event, EventSink sink) {
    noteTried(String.valueOf(event.extensions().get(ATTRIBUTE)));
    sink.emit(event);
  }

  Event eventOf(DeployedDefinition definition) {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(packed)) {
      out.write(definition.file().call());
    } catch (Exception e) {
      throw new IllegalStateException("The definition " + definition.id() + " cannot be read", e);
    }
    ObjectNode data = JsonNodeFactory.instance.objectNode();
    data.put("version", definition.version());
    data.put("bpmnProcess", definition.key());
    data.put("base64", Base64.getEncoder().encodeToString(packed.toByteArray()));
    return Event.of(source, definition.id() + ":deployed", "ProcessDeployed")
        .process(definition.key())
        .extension(ATTRIBUTE, definition.id())
        .data(data.toString())
        .build();
  }
}
