package dev.procession.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.procession.engine.logfile.row.LogFileException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@ExtendWith(NoTemporaryFiles.class)
class ParquetRowsTest {
  private static final String ONE_EVENT =
      "SELECT 1 AS case, 'A' AS activity, DATE '2026-03-02' AS time";

  @TempDir private Path folder;

  private Path write(String name, String query, String options) throws SQLException {
    Path file = folder.resolve(name);
    PlainDuckDb.run("COPY (%s) TO '%s' (%s)".formatted(query, file, options));
    return file;
  }

  private Path parquet(String query) throws SQLException {
    return write("log.parquet", query, "FORMAT parquet");
  }

  @ParameterizedTest
  @ValueSource(strings = {"snappy", "zstd", "gzip", "uncompressed"})
  void aTableGivesTheEventsOfItsCsv(String compression) throws Exception {
    String table =
        """
        SELECT 9007199254740993 + n % 7 AS "Case ID", 'Step ' || n % 3 AS "Activity",
          TIMESTAMP '2026-03-02 09:00:00.25' + INTERVAL (n) HOUR AS "Timestamp",
          CASE WHEN n % 2 = 0 THEN 'Ann' END AS "Resource", (n / 8)::DECIMAL(9, 3) AS price,
          n / 3 AS share, n % 2 = 0 AS paid, DATE '2026-01-01' + n::INTEGER AS due,
          TIMESTAMPTZ '2026-03-02 09:00:00+00' AS seen, '00' || n AS code, n::VARCHAR AS count,
          NULL::INTEGER AS nothing, n % 7 AS "case:weight", ' a"b,c ' AS "x""); DROP --"
        FROM range(3000) AS t (n)
        """;
    Path file = write("log", table, "FORMAT parquet, COMPRESSION " + compression);

    ReadLog log = ReadLog.of(file, "zone", "Europe/Berlin");

    assertThat(log.events())
        .hasSize(3000)
        .isEqualTo(ReadLog.of(write("csv", table, "FORMAT csv"), "zone", "Europe/Berlin").events());
  }

  @Test
  void aTimeWithAZoneKeepsItAndNoTimeFormatAppliesToTypedTimes() throws Exception {
    Path file =
        parquet(
            """
            SELECT 1 AS case, 'A' AS activity, TIMESTAMPTZ '2026-03-02 09:00:00+00' AS "start time",
              TIMESTAMP_NS '2026-03-02 11:00:00.123456789' AS "end time"
            """);

    assertThat(ReadLog.of(file, "zone", "Europe/Berlin", "time-format", "dd/MM/yyyy").lines())
        .containsExactly(
            "1 A 2026-03-02T09:00:00Z null", "1 A 2026-03-02T10:00:00.123456789Z null");
  }

  /** The file is from pyarrow, with Spark's form of times, an index of pandas and a category. */
  @Test
  void sparksTimesAreInUtcAndNamesKeepTheirLetterCase() throws Exception {
    Path file = Path.of("src/test/resources/int96.parquet");

    assertThat(ReadLog.of(file, "zone", "Asia/Tokyo").lines())
        .containsExactly(
            "7 Open 2026-03-02T09:00:00Z {'items':[{'time':1}],'Note':'a','note':'b'}",
            "8 Close 2026-03-02T10:00:00.250Z {'note':'c'}");
  }

  @Test
  void nestedColumnsBecomeNestedDataAndWhatIsNoNumberIsAbsent() throws Exception {
    Path file =
        parquet(
            ONE_EVENT
                + ", {a: ['NaN', 'x'], b: 'nan'::DOUBLE} AS s, MAP {'k': 1} AS m, 'inf'::DOUBLE AS f"
                + ", 'text'::BLOB AS t, '\\xFF'::BLOB AS b, 0.5::DECIMAL(2, 2) AS d");

    assertThat(ReadLog.of(file).lines())
        .containsExactly(
            "1 A 2026-03-02T00:00:00Z {'s':{'a':['NaN','x'],'b':null},'m':{'k':1},'t':'text',"
                + "'b':'/w==','d':0.50}");
  }

  @Test
  void aBadRowIsNamedByItsNumber() throws Exception {
    Path file = parquet(ONE_EVENT + " UNION ALL SELECT NULL, 'B', DATE '2026-03-03'");

    assertThat(ReadLog.of(file).report().firstBadRows())
        .map(row -> row.line() + ": " + row.reason())
        .containsExactly("2: Expected an instance ID, but found none");
  }

  @Test
  void aFilesNameIsNeitherAPatternNorSqlNorAPartition() throws Exception {
    Path odd = Files.createDirectory(folder.resolve("region=North")).resolve("it's [1]*.gz");
    Files.move(parquet(ONE_EVENT), odd);

    assertThat(ReadLog.of(odd).lines()).containsExactly("1 A 2026-03-02T00:00:00Z null");
  }

  @Test
  void aFileInGzipIsUnpacked() throws Exception {
    Path packed = folder.resolve("packed");
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(packed))) {
      Files.copy(parquet(ONE_EVENT), out);
    }

    assertThat(ReadLog.of(packed).events()).hasSize(1);
  }

  @Test
  void whatSpoilsAFileIsNamed() throws Exception {
    Path noLog = parquet("SELECT 1 AS a, 2 AS b");
    assertRefused(noLog, "The file has: 'a', 'b'");
    assertRefused(parquet(ONE_EVENT + " WHERE false"), "the file has none");
    assertRefused(parquet(ONE_EVENT.replace("1 AS", "['a', 'b'] AS")), "the cells are lists");
    assertRefused(
        Path.of("src/test/resources/wide-decimal.parquet"), "'price' holds decimals of 39 digits");
    assertRefused(folder, "Import the Parquet files in it one by one");

    byte[] whole = Files.readAllBytes(parquet(ONE_EVENT));
    assertRefused(Files.write(noLog, Arrays.copyOf(whole, whole.length - 9)), "cut short");
  }

  @Test
  void damageInALateRowGroupIsFoundBeforeAnyEventIsGiven() throws Exception {
    String table = ONE_EVENT + ", md5(n::VARCHAR) FROM range(60000) AS t (n)";
    Path file = write("log", table, "FORMAT parquet, COMPRESSION gzip, ROW_GROUP_SIZE 4096");
    byte[] bytes = Files.readAllBytes(file);
    Arrays.fill(bytes, bytes.length * 8 / 10, bytes.length * 9 / 10, (byte) 0xFF);

    assertRefused(Files.write(file, bytes), "damaged");
  }

  @Test
  void duckDbReachesNoOtherFileAndKeepsItsSettings() throws Exception {
    Path other = parquet(ONE_EVENT);
    try (Sandbox sandbox = Sandbox.create();
        Connection connection = sandbox.connect(sandbox.folder().resolve("own"))) {
      for (String sql : List.of("FROM '" + other + "'", "SET enable_external_access = true")) {
        try (Statement statement = connection.createStatement()) {
          assertThatThrownBy(() -> statement.execute(sql))
              .hasMessageFindingMatch("disabled by configuration|has been locked");
        }
      }
    }
  }

  private static void assertRefused(Path file, String words) {
    assertThatThrownBy(() -> ReadLog.of(file))
        .isInstanceOf(LogFileException.class)
        .hasMessageContaining(words)
        .hasMessageNotContaining("procession-parquet-");
  }
}
