/**
 * Runs monitors in contexts; Context says how, and what its host must do. It does no I/O and reads
 * no clock. Uses the API and the engine's event, field, language, pattern and state packages.
 */
@NullMarked
package dev.procession.engine.monitor;

import org.jspecify.annotations.NullMarked;
