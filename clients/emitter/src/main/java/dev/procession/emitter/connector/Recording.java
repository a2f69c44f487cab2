package dev.procession.emitter.connector;

import dev.procession.api.Event;
import dev.procession.emitter.EventSink;
import java.lang.System.Logger.Level;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What one command of an engine did, held until its transaction commits. After a rollback it is
 * simply forgotten. For one thread at a time.
 */
public final class Recording {
  private static final System.Logger LOG = System.getLogger(Recording.class.getName());

  private final ConnectorSettings settings;
  private final Definitions definitions;
  private final Map<String, Event> deployed = new LinkedHashMap<>();
  private final Map<String, InstanceRecording> instances = new LinkedHashMap<>();

  public Recording(ConnectorSettings settings, Definitions definitions) {
    this.settings = settings;
    this.definitions = definitions;
  }

  /**
   * The command has deployed a definition or run one of its instances. It is looked up only if it
   * is due to be sent.
   */
  public void definition(String id, Supplier<DeployedDefinition> lookUp) {
    if (deployed.containsKey(id) || !definitions.isDue(id)) {
      return;
    }
    guarded(() -> deployed.put(id, definitions.eventOf(lookUp.get())));
    if (!deployed.containsKey(id)) {
      definitions.noteTried(id);
    }
  }

  /**
   * The part for one instance. The latest definition and business key hold for all of its events.
   */
  public InstanceRecording instance(
      String process, String definition, String id, @Nullable String businessKey) {
    InstanceRecording instance =
        instances.computeIfAbsent(id, key -> new InstanceRecording(settings, process, id));
    instance.definition(definition);
    if (businessKey != null) {
      instance.businessKey(businessKey);
    }
    return instance;
  }

  /** Hands over all events. It throws nothing, since the engine's caller would get it. */
  public void emitTo(EventSink sink) {
    deployed.values().forEach(event -> guarded(() -> definitions.send(event, sink)));
    for (InstanceRecording instance : instances.values()) {
      guarded(() -> instance.events().forEach(event -> guarded(() -> sink.emit(event))));
    }
  }

  /** Runs a connector's work so that a fault in it is logged and does not reach the business. */
  public static void guarded(Runnable work) {
    try {
      work.run();
    } catch (RuntimeException e) {
      LOG.log(Level.ERROR, "Something that the engine did could not be reported to Procession", e);
    }
  }
}
