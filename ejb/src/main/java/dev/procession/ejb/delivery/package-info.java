/**
 * The outbox: what must leave the server is stored with its cause, and delivered afterwards. Uses
 * the catalog.
 */
@NullMarked
package dev.procession.ejb.delivery;

import org.jspecify.annotations.NullMarked;
