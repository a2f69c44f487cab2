package dev.procession.ejb.user;

import dev.procession.ejb.store.Sql;

/**
 * A CDI event, whose observers delete what a user owns within the transaction that deletes the
 * user.
 */
public record UserDeletion(Sql sql, String name) {}
