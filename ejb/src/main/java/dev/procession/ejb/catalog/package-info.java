/**
 * What has been deployed: processes with their model versions, monitor programs and plug-ins. Reads
 * the log to tell what a deployment would remove.
 */
@NullMarked
package dev.procession.ejb.catalog;

import org.jspecify.annotations.NullMarked;
