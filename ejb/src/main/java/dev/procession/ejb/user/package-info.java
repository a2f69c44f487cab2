/**
 * Users, their passwords and their tokens, also at the embedded broker. Uses the store and the
 * node.
 */
@NullMarked
package dev.procession.ejb.user;

import org.jspecify.annotations.NullMarked;
