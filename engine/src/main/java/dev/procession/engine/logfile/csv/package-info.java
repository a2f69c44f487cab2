/**
 * Reads logs that are tables, of separated values or in a sheet. Uses row, time, workbook and
 * FastCSV.
 */
@NullMarked
package dev.procession.engine.logfile.csv;

import org.jspecify.annotations.NullMarked;
