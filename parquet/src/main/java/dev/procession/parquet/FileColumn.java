package dev.procession.parquet;

import dev.procession.engine.logfile.row.Cells.Kind;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A column of a file that is being read.
 *
 * @param place from 1. SQL names the column by this, and never by its name.
 */
record FileColumn(int place, String name, Form form) {
  private static final Pattern NESTED = Pattern.compile("(?s)(STRUCT|MAP|UNION)\\(.*|.*]|VARIANT");

  /** JSON has no such numbers. Strings are matched so that they are passed over. */
  private static final Pattern NO_NUMBER =
      Pattern.compile("(\"(?:[^\"\\\\]++|\\\\.)*+\")|NaN|-?Infinity");

  /** How its values become cells. */
  enum Form {
    TEXT(Kind.TEXT, "%s::VARCHAR"),
    INTEGER(Kind.NUMBER, "%s::VARCHAR"),
    DECIMAL(Kind.NUMBER, "%s"),
    FLOAT(Kind.NUMBER, "CASE WHEN isfinite(%1$s) THEN %1$s::VARCHAR END"),
    BOOLEAN(Kind.JSON, "%s::VARCHAR"),
    MOMENT(Kind.TEXT, "replace(make_timestamp(epoch_us(%s))::VARCHAR, ' ', 'T') || 'Z'"),
    /** Older writers do not mark text as such. */
    BYTES(Kind.TEXT, "coalesce(try(decode(%1$s)), to_base64(%1$s))"),
    NESTED(Kind.JSON, "json(%s::JSON)::VARCHAR");

    final Kind kind;
    private final String expression;

    Form(Kind kind, String expression) {
      this.kind = kind;
      this.expression = expression;
    }

    /** Takes the column's type in DuckDB, and how the file stores it. */
    static Form of(String type, String stored) {
      if (FileColumn.NESTED.matcher(type).matches() || type.equals("JSON")) {
        return NESTED;
      }
      // Spark writes moments in this old form, in UTC and with no mark that says so.
      if (type.equals("TIMESTAMP WITH TIME ZONE") || stored.equals("INT96")) {
        return MOMENT;
      }
      if (type.startsWith("DECIMAL")) {
        return DECIMAL;
      }
      return switch (type) {
        case "FLOAT", "DOUBLE" -> FLOAT;
        case "BOOLEAN" -> BOOLEAN;
        case "BLOB" -> BYTES;
        default -> type.matches("U?(\\w+INT|INTEGER)") ? INTEGER : TEXT;
      };
    }
  }

  /** What to select for it. */
  String expression() {
    return form.expression.formatted("#" + place);
  }

  /** Its cell, from the result of its {@link #expression}. */
  String read(ResultSet row, int index) throws SQLException {
    if (form == Form.DECIMAL) {
      BigDecimal number = row.getBigDecimal(index);
      return number == null ? "" : number.toPlainString();
    }
    String text = row.getString(index);
    if (text == null) {
      return "";
    }
    if (form != Form.NESTED) {
      return text;
    }
    return NO_NUMBER
        .matcher(text)
        .replaceAll(
            found -> found.group(1) == null ? "null" : Matcher.quoteReplacement(found.group()));
  }
}
