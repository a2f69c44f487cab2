/**
 * The process map: each instance's path, its share of the tallies, and the map that stored tallies
 * give. Uses only the state and tally packages.
 */
@NullMarked
package dev.procession.engine.map;

import org.jspecify.annotations.NullMarked;
