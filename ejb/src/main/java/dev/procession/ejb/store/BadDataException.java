package dev.procession.ejb.store;

import java.sql.SQLException;

/** The database refuses the values themselves, so trying again with the same ones is no use. */
public final class BadDataException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final boolean keyTaken;

  BadDataException(SQLException cause) {
    super(cause.getMessage(), cause);
    keyTaken = "23505".equals(cause.getSQLState());
  }

  /** Whether another row has the same key. */
  public boolean isKeyTaken() {
    return keyTaken;
  }
}
