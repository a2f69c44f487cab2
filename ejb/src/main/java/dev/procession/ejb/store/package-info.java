/**
 * Transactions on PostgreSQL, through SQL or Hibernate, and what all queries and changes share:
 * pages, preconditions and refusals. Uses no other subject.
 */
@NullMarked
package dev.procession.ejb.store;

import org.jspecify.annotations.NullMarked;
