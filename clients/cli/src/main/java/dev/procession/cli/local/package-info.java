/** Data folders, and the records by which commands find the servers on this machine. */
@NullMarked
package dev.procession.cli.local;

import org.jspecify.annotations.NullMarked;
