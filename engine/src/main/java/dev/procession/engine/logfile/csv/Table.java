package dev.procession.engine.logfile.csv;

import dev.procession.engine.logfile.row.Cells;
import java.io.IOException;
import java.util.List;
import java.util.function.ObjLongConsumer;

/** A header that has the columns of a log, and the rows below it, which can be read again. */
interface Table {
  /** How far down a header is looked for. */
  int MOST_TITLE_LINES = 50;

  /** How many rows show what a column holds. */
  int FIRST_ROWS = 100;

  /** Such as CSV. */
  String format();

  HeaderColumns columns();

  /** Whether it is an export of Procession's whose cells no spreadsheet has spelled anew. */
  boolean isVerbatim();

  /** Whether nothing about the table suggests that its text may have decimal commas. */
  boolean suggestsDecimalPoints();

  /** What was assumed in finding it. */
  List<String> notes();

  /** Up to {@link #FIRST_ROWS} rows from its beginning. */
  List<Cells> firstRows() throws IOException;

  /** Gives each row's cells and line, without empty rows and repeats of the header. */
  void forEachRow(ObjLongConsumer<Cells> action) throws IOException;
}
