/**
 * The watched folder: a transport that takes and writes files, and a manager that gives each
 * subfolder a chain. Uses the plug-in API and nothing else of the engine.
 */
@NullMarked
package dev.procession.engine.chain.folder;

import org.jspecify.annotations.NullMarked;
