package dev.procession.engine.monitor;

import dev.procession.engine.language.Environment;
import dev.procession.engine.language.Frame;
import dev.procession.engine.language.ListenSite;
import dev.procession.engine.pattern.Listener;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/**
 * A monitor instance's listener, with what it keeps. The instance links its listeners in a list.
 */
final class ActiveListener implements Environment {
  final MonitorInstance instance;
  final ListenSite site;
  final @Nullable Object[] kept;

  // Set after construction, since Listeners.start needs this object to make the listener.
  @SuppressWarnings("NullAway.Init")
  Listener<Environment> listener;

  @Nullable ActiveListener older;
  @Nullable ActiveListener newer;

  ActiveListener(MonitorInstance instance, ListenSite site, @Nullable Object[] kept) {
    this.instance = instance;
    this.site = site;
    this.kept = kept;
  }

  @Override
  public Frame frame() {
    return new Frame(instance, kept);
  }

  @Override
  public ZoneId zone() {
    return instance.context.library.zone();
  }

  @Override
  public void timerSet(long due) {
    if (due <= instance.context.catchingUpTo) {
      instance.meter().countTimer();
    }
  }
}
