/**
 * Tests with large public logs. Classes run in the order of their full names, so these come last,
 * and no other test on the shared server has to search their rows.
 */
package dev.procession.ear.logs;
