package dev.procession.engine.monitor;

import com.google.common.io.ByteArrayDataOutput;
import com.google.common.io.ByteStreams;
import dev.procession.api.monitor.JavaMonitor;
import dev.procession.api.monitor.Match;
import dev.procession.api.monitor.MonitorEvent;
import dev.procession.engine.language.ListenSite;
import dev.procession.engine.language.value.EvaluationException;
import dev.procession.engine.language.value.EventValue;
import java.io.IOException;
import java.util.Base64;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/**
 * An instance of a monitor that is written in Java. Its object is made when it is first needed, so
 * that a class which has gone, or cannot read its state, ends only this instance.
 */
final class JavaInstance extends MonitorInstance {
  /** A saved state that begins with this is not a state, but the reason why saving failed. */
  private static final String UNSAVED = "!";

  private @Nullable String saved;
  private @Nullable JavaMonitor object;

  JavaInstance(MonitorInContext inContext, List<@Nullable Object> state, long seed) {
    super(inContext, seed);
    saved = state.isEmpty() ? null : (String) state.get(0);
  }

  private JavaMonitor object() {
    if (object == null) {
      JavaMonitor made = context.library.java().make(inContext.monitor);
      if (saved != null && saved.startsWith(UNSAVED)) {
        throw new EvaluationException(
            "IllegalStateException", "Its state could not be saved: " + saved.substring(1));
      } else if (saved != null) {
        Uncheck.accept(made::restore, ByteStreams.newDataInput(Base64.getDecoder().decode(saved)));
      }
      object = made;
      saved = null;
    }
    return object;
  }

  @Override
  List<@Nullable Object> state() {
    if (object == null) {
      return Collections.singletonList(saved);
    }
    ByteArrayDataOutput out = ByteStreams.newDataOutput();
    try {
      object.save(out);
      return List.of(Base64.getEncoder().encodeToString(out.toByteArray()));
    } catch (IOException | RuntimeException | LinkageError e) {
      return List.of(UNSAVED + e);
    }
  }

  @Override
  public @Nullable Object[] variables() {
    return new Object[0];
  }

  @Override
  void load() {
    object().onLoad(new JavaHost(this));
  }

  @Override
  void start(String action, List<@Nullable Object> arguments) {
    object().onSpawn(new JavaHost(this), List.copyOf(arguments));
  }

  /** The listener's name is the last of its kept values. */
  @Override
  void fire(ActiveListener listener, @Nullable Object[] bound) {
    Map<String, MonitorEvent> events = new LinkedHashMap<>();
    for (int slot = 0; slot < bound.length; slot++) {
      if (bound[slot] instanceof EventValue event) {
        events.put(
            listener.site.expression().captures().get(slot).name(),
            new MonitorEvent(event.definition().name(), JavaForm.fieldsOf(event)));
      }
    }
    String name = String.valueOf(listener.kept[listener.kept.length - 1]);
    object().onMatch(new JavaHost(this), new Match(name, listener.listener.id(), events));
  }

  @Override
  void onDie() {
    object().onDie(new JavaHost(this));
  }

  @Override
  void onUnload() {
    object().onUnload(new JavaHost(this));
  }

  @Override
  ListenSite site(String key) {
    return context.library.java().site(inContext.program, inContext.monitor, key);
  }
}
