package dev.procession.cli.command;

import dev.procession.cli.terminal.ResultPrinter;
import dev.procession.engine.language.syntax.SourceException;

/** Counts the lines of a file that a command leaves out, and names the first of them. */
final class BadLines {
  private static final int MOST_NAMED = 20;

  private final String file;
  private final ResultPrinter output;
  private long count;

  BadLines(String file, ResultPrinter output) {
    this.file = file;
    this.output = output;
  }

  void add(long number, RuntimeException problem) {
    if (++count <= MOST_NAMED) {
      String place = problem instanceof SourceException ? "" : file + ":" + number + ": ";
      output.note("%s%s", place, problem.getMessage());
    }
  }

  long count() {
    return count;
  }
}
