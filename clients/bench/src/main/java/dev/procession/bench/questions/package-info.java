/**
 * What filtered questions cost over a year of orders, and what many KPIs cost intake. It may use
 * the rig, and the engine to read instances' states.
 */
@NullMarked
package dev.procession.bench.questions;

import org.jspecify.annotations.NullMarked;
