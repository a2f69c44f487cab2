/** Users, their passwords and their tokens, also at the embedded broker. May use query. */
@NullMarked
package dev.procession.ejb.user;

import org.jspecify.annotations.NullMarked;
