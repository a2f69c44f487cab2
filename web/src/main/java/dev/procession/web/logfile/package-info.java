/** Takes an event log as a file, through the API or a form. */
@NullMarked
package dev.procession.web.logfile;

import org.jspecify.annotations.NullMarked;
