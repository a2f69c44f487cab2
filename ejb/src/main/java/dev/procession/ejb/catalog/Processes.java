package dev.procession.ejb.catalog;

import static java.util.Objects.requireNonNullElse;

import dev.procession.ejb.store.Page;
import dev.procession.ejb.store.Paging;
import dev.procession.ejb.user.User;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import java.util.List;
import java.util.Optional;

/** Lists processes and their model versions. Any thread may call it. */
@Dependent
public class Processes {
  private final EntityManager entities;

  @Inject
  Processes(EntityManager entities) {
    this.entities = entities;
  }

  /** The names of the processes that a user may see, in order. */
  public Page<String> names(User user, Paging paging) {
    return paging.fetch(
        entities
            .createQuery(
                """
                select name from StoredProcess
                where shown is not null and name > :after and (:all = true or name in :named)
                order by name
                """,
                String.class)
            .setParameter("all", user.processes() == null)
            .setParameter("named", requireNonNullElse(user.processes(), List.of("")))
            .setParameter("after", requireNonNullElse(paging.after(key -> key.get(0)), "")),
        name -> List.of(name));
  }

  public List<String> allNames(User user) {
    return names(user, Paging.WHOLE).items();
  }

  /** The versions of a process's model, newest first. */
  public Page<StoredGeneration> versions(String process, Paging paging) {
    return paging.fetch(
        entities
            .createQuery(
                """
                from StoredGeneration g join fetch g.process p
                where p.name = :process and g.version > 0 and cast(g.version as Long) < :after
                order by g.version desc
                """,
                StoredGeneration.class)
            .setParameter("process", process)
            .setParameter("after", paging.afterNumber(Long.MAX_VALUE)),
        generation -> List.of(generation.version));
  }

  /** One version of a process's model. */
  public Optional<StoredGeneration> version(String process, int version) {
    return entities
        .createQuery(
            """
            from StoredGeneration g join fetch g.process p
            where p.name = :process and g.version = :version and g.version > 0
            """,
            StoredGeneration.class)
        .setParameter("process", process)
        .setParameter("version", version)
        .getResultList()
        .stream()
        .findFirst();
  }

  /** The version that is being computed from the log, if there is one. */
  public Optional<StoredGeneration> building(String process) {
    return entities
        .createQuery(
            """
            from StoredGeneration g join fetch g.process p
            where p.name = :process and g.id = p.building
            """,
            StoredGeneration.class)
        .setParameter("process", process)
        .getResultList()
        .stream()
        .findFirst();
  }
}
