package dev.procession.ejb.store;

import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.inject.Produces;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;
import org.jspecify.annotations.Nullable;

/** Offers the container's entity manager to constructors. Any thread may use it. */
@Dependent
class EntityManagers {
  @Produces @PersistenceContext @Nullable EntityManager entities;
}
