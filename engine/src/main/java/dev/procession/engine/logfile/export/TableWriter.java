package dev.procession.engine.logfile.export;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.CharMatcher;
import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.QuoteStrategy;
import dev.procession.engine.logfile.row.CellText;
import java.io.Flushable;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes CSV in which no cell is a formula. For one thread. */
public final class TableWriter implements Flushable {
  /** Spreadsheets may split at these too, which would begin a cell that has no guard. */
  private static final CharMatcher OTHER_SEPARATORS = CharMatcher.anyOf(";\t");

  private static final int MOST_ZEROS = 30;

  private final CsvWriter csv;

  public TableWriter(Writer out) {
    QuoteStrategy quoting =
        new QuoteStrategy() {
          @Override
          public boolean quoteValue(int line, int field, String value) {
            return OTHER_SEPARATORS.matchesAnyOf(value);
          }
        };
    csv = CsvWriter.builder().quoteStrategy(quoting).build(out);
  }

  /** Writes a row of JSON values, texts and other objects. Null is an empty cell. */
  public void row(List<? extends @Nullable Object> cells) {
    csv.writeRecord(cells.stream().map(cell -> CellText.guard(text(cell))).toList());
  }

  @Override
  public void flush() throws IOException {
    csv.flush();
  }

  private static String text(@Nullable Object cell) {
    if (cell instanceof BigDecimal number) {
      return number.toPlainString();
    }
    if (!(cell instanceof JsonNode value)) {
      return cell == null ? "" : cell.toString();
    }
    if (value.isBigDecimal()) {
      BigDecimal number = value.decimalValue();
      return Math.abs((long) number.scale()) <= MOST_ZEROS
          ? number.toPlainString()
          : number.toString();
    }
    return value.asText("");
  }
}
