/**
 * Saved views: their routes and pages, and the mail that is made of one. Uses the tiles, Explore
 * and the list of instances.
 */
@NullMarked
package dev.procession.web.view;

import org.jspecify.annotations.NullMarked;
