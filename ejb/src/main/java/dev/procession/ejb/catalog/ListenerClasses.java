package dev.procession.ejb.catalog;

import static java.lang.System.Logger.Level.ERROR;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Multimaps;
import dev.procession.api.CustomListener;
import dev.procession.ejb.store.RefusedChangeException;
import dev.procession.engine.language.ListenerClass;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.lang.reflect.Constructor;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Finds the classes of custom listeners among the plug-ins. Any thread may call it. */
@Dependent
public class ListenerClasses {
  private static final System.Logger LOG = System.getLogger(ListenerClasses.class.getName());

  private final Plugins plugins;

  @Inject
  ListenerClasses(Plugins plugins) {
    this.plugins = plugins;
  }

  /**
   * Makes one object of each class.
   *
   * @throws RefusedChangeException if that fails
   */
  public void check(Collection<ListenerClass> listeners) {
    Set<String> checked = new HashSet<>();
    for (ListenerClass listener : listeners) {
      try {
        if (checked.add(listener.name())) {
          constructorOf(listener).newInstance();
        }
      } catch (ReflectiveOperationException | LinkageError e) {
        throw refusal(listener, "one that throws " + requireNonNullElse(e.getCause(), e));
      }
    }
  }

  /** Like {@link #check}, but only logs a failure, so that it stops no other listener. */
  public void checkAtStart(List<ListenerClass> all) {
    for (Collection<ListenerClass> ofOneClass :
        Multimaps.index(all, ListenerClass::name).asMap().values()) {
      try {
        check(ofOneClass);
      } catch (RefusedChangeException e) {
        LOG.log(ERROR, e.getMessage());
      }
    }
  }

  /**
   * The class is not initialized before it is known to be a listener, so that no other can be run.
   */
  public Constructor<? extends CustomListener> constructorOf(ListenerClass listener) {
    try {
      return Class.forName(listener.name(), false, plugins.scan())
          .asSubclass(CustomListener.class)
          .getConstructor();
    } catch (ClassNotFoundException e) {
      throw refusal(listener, "no such class");
    } catch (ClassCastException e) {
      throw refusal(listener, "a class of another kind");
    } catch (NoSuchMethodException | LinkageError e) {
      throw refusal(listener, e.toString());
    }
  }

  private static RefusedChangeException refusal(ListenerClass listener, String found) {
    return new RefusedChangeException(
        "Expected a public CustomListener %s for '%s' in the plug-ins, with a constructor without parameters,"
                .formatted(listener.name(), listener.statement())
            + " but found "
            + found);
  }
}
