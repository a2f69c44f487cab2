package dev.procession.ejb.delivery;

import static java.lang.System.Logger.Level.ERROR;
import static java.util.Objects.requireNonNullElse;

import dev.procession.api.CustomListener;
import dev.procession.ejb.catalog.ListenerClasses;
import dev.procession.ejb.store.Database;
import dev.procession.engine.monitor.Effect;
import dev.procession.engine.monitor.JavaForm;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Calls custom listeners, each with a new object. A call that throws is counted and not repeated.
 * While the class is missing, the calls wait.
 */
@Singleton
public class ListenerDeliverer implements Deliverer {
  private static final System.Logger LOG = System.getLogger("dev.procession.listeners");

  /** Calls are noted as made after this long, which bounds how many a crash repeats. */
  private static final Duration SLICE = Duration.ofMillis(200);

  private final ListenerClasses listeners;
  private final Database database;

  @Inject
  ListenerDeliverer(ListenerClasses listeners, Database database) {
    this.listeners = listeners;
    this.database = database;
  }

  /** The listeners that have fired. */
  public List<ListenerRows.Summary> list() {
    return database.call(sql -> new ListenerRows(sql).list());
  }

  @Override
  public String kind() {
    return ListenerRows.KIND;
  }

  @Override
  public int capacity() {
    return 1000;
  }

  @Override
  public boolean neverGivesUp() {
    return true;
  }

  @Override
  public int deliver(String address, List<String> messages) {
    Constructor<? extends CustomListener> constructor =
        listeners.constructorOf(ListenerRows.read(messages.get(0)).listener());
    // The thread is this delivery's own.
    Thread.currentThread().setContextClassLoader(constructor.getDeclaringClass().getClassLoader());
    List<String> errors = new ArrayList<>();
    long end = System.nanoTime() + SLICE.toNanos();
    int calls = 0;
    do {
      try {
        call(constructor, ListenerRows.read(messages.get(calls)));
      } catch (Throwable e) {
        Throwable failure =
            e instanceof InvocationTargetException ? requireNonNullElse(e.getCause(), e) : e;
        LOG.log(ERROR, "The listener " + address + " failed", failure);
        errors.add(failure.toString());
      }
    } while (++calls < messages.size() && end - System.nanoTime() > 0);
    int made = calls;
    OutboxRelay.record(database, sql -> new ListenerRows(sql).count(address, made, errors));
    return made;
  }

  @SuppressWarnings("unchecked") // Java has no other way to make an array of maps.
  private static void call(Constructor<? extends CustomListener> constructor, Effect.Call call)
      throws ReflectiveOperationException {
    CustomListener listener = constructor.newInstance();
    listener.setArgs(
        call.listener().arguments().toArray(String[]::new), call.listener().statement());
    Map<?, ?>[] events = call.events().stream().map(JavaForm::fieldsOf).toArray(Map<?, ?>[]::new);
    listener.update((Map<String, @Nullable Object>[]) events);
  }
}
