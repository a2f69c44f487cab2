package dev.procession.ejb.catalog;

/**
 * What a change would remove.
 *
 * @param count of instances or KPIs
 */
record Loss(long count, String sentence) {}
