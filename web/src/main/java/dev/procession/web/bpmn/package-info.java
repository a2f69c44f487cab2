/**
 * Draws BPMN diagrams: as their authors laid them out, or else by a layout of its own. It knows
 * nothing of instances, whose figures a page hands it as an overlay.
 */
@NullMarked
package dev.procession.web.bpmn;

import org.jspecify.annotations.NullMarked;
