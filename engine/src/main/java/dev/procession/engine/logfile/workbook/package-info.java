/** Gives the sheets of an .xlsx workbook as rows of cells. Uses row and fastexcel. */
@NullMarked
package dev.procession.engine.logfile.workbook;

import org.jspecify.annotations.NullMarked;
