/**
 * What queries and changes share: the entity manager, pages of results, and the reasons for which a
 * change is refused. Uses only Jakarta Persistence and Guava.
 */
@NullMarked
package dev.procession.ejb.query;

import org.jspecify.annotations.NullMarked;
