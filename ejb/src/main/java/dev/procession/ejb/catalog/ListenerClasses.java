package dev.procession.ejb.catalog;

import static java.lang.System.Logger.Level.ERROR;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Multimaps;
import dev.procession.api.CustomListener;
import dev.procession.ejb.delivery.ListenerRows;
import dev.procession.ejb.store.Database;
import dev.procession.ejb.store.RefusedChangeException;
import dev.procession.engine.language.ListenerClass;
import dev.procession.engine.model.Model;
import dev.procession.engine.monitor.Library;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.lang.reflect.Constructor;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Makes the objects of custom listeners, and lists those that have fired. Any thread may call it.
 */
@Dependent
public class ListenerClasses {
  private static final System.Logger LOG = System.getLogger(ListenerClasses.class.getName());

  private final Database database;
  private final Programs programs;

  @Inject
  ListenerClasses(Database database, Programs programs) {
    this.database = database;
    this.programs = programs;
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

  /** Checks those of the models and of the running monitors. A failure stops only that listener. */
  public void checkAtStart(List<Model> models) {
    List<ListenerClass> all = new ArrayList<>();
    models.forEach(model -> all.addAll(model.listenerClasses()));
    database.run(
        sql -> {
          Library library = programs.library(sql);
          sql.each(
              "SELECT DISTINCT program_number FROM monitor WHERE NOT ended",
              row -> all.addAll(library.program(row.getInt(1)).listenerClasses()));
        });
    for (Collection<ListenerClass> ofOneClass :
        Multimaps.index(all, ListenerClass::name).asMap().values()) {
      try {
        check(ofOneClass);
      } catch (RefusedChangeException e) {
        LOG.log(ERROR, e.getMessage());
      }
    }
  }

  public List<ListenerRows.Summary> list() {
    return database.call(sql -> new ListenerRows(sql).list());
  }

  /**
   * The class is not initialized before it is known to be a listener, so that no other can be run.
   */
  public Constructor<? extends CustomListener> constructorOf(ListenerClass listener) {
    try {
      return Class.forName(listener.name(), false, programs.plugins())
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
