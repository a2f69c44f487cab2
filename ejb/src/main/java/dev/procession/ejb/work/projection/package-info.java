/**
 * What a group commit stores for instances, and how that is removed again. Uses the analysis, the
 * delivery and the monitors.
 */
@NullMarked
package dev.procession.ejb.work.projection;

import org.jspecify.annotations.NullMarked;
