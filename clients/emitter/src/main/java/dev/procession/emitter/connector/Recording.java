package dev.procession.emitter.connector;

import dev.procession.emitter.EventSink;
import java.lang.System.Logger.Level;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What one command of an engine did, held until its transaction commits. After a rollback it is
 * simply forgotten. For one thread at a time.
 */
public final class Recording {
  private static final System.Logger LOG = System.getLogger(Recording.class.getName());

  private final ConnectorSettings settings;
  private final Map<String, InstanceRecording> instances = new LinkedHashMap<>();

  public Recording(ConnectorSettings settings) {
    this.settings = settings;
  }

  /** The part for one instance. The latest business key holds for all of its events. */
  public InstanceRecording instance(String process, String id, @Nullable String businessKey) {
    InstanceRecording instance =
        instances.computeIfAbsent(id, key -> new InstanceRecording(settings, process, id));
    if (businessKey != null) {
      instance.businessKey(businessKey);
    }
    return instance;
  }

  /** Hands over all events. It throws nothing, since the engine's caller would get it. */
  public void emitTo(EventSink sink) {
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
