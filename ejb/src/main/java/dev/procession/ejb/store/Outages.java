package dev.procession.ejb.store;

import com.google.common.base.Throwables;
import jakarta.resource.ResourceException;
import java.sql.SQLException;

/** Tells a query that failed because the database is away from one that is wrong. */
public final class Outages {
  private Outages() {}

  /** Whether no connection could be had, or one broke. That shows only among the causes. */
  public static boolean explain(Throwable failure) {
    return Throwables.getCausalChain(failure).stream()
        .anyMatch(
            cause ->
                cause instanceof ResourceException
                    || (cause instanceof SQLException sql
                        && String.valueOf(sql.getSQLState()).matches("08...|53...|57P..")));
  }
}
