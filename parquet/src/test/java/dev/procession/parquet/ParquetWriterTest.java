package dev.procession.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.procession.api.Event;
import dev.procession.engine.logfile.export.EventSource;
import dev.procession.engine.logfile.export.LogFormat;
import dev.procession.engine.logfile.row.RowFields;
import dev.procession.engine.logfile.typed.TypedColumn;
import dev.procession.engine.logfile.typed.TypedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@ExtendWith(NoTemporaryFiles.class)
class ParquetWriterTest {
  private static final Instant NINE = Instant.parse("2026-03-02T09:00:00Z");

  @TempDir private Path folder;

  private static Event.Builder event(String instance, String type) {
    return Event.of("shop", "e1", type).process("orders").subject(instance).time(NINE);
  }

  private static Event with(String singlyQuoted) {
    return event("1", "A").data(singlyQuoted.replace('\'', '"')).build();
  }

  private Path export(List<Event> events) throws IOException {
    return export(visitor -> events.forEach(it -> visitor.accept(it.subject(), List.of(it))));
  }

  private Path export(EventSource source) throws IOException {
    Path file = folder.resolve("orders.parquet");
    try (OutputStream out = Files.newOutputStream(file)) {
      LogFormat.PARQUET.write("orders", source, out, ParquetWriter::new);
    }
    return file;
  }

  /** The event with its data parsed, so that the order of fields does not count. */
  private static List<Object> meaning(Event event) {
    return List.of(event.copy().data(null).build(), RowFields.parse(String.valueOf(event.data())));
  }

  private static List<String> columns(Path file) throws Exception {
    return PlainDuckDb.texts(
        "SELECT column_name || ' ' || column_type FROM (DESCRIBE FROM '%s')".formatted(file));
  }

  @Test
  void importingAnExportGivesTheSameEvents() throws IOException {
    List<Event> events =
        List.of(
            event("007", "task_1")
                .activity("Prüfen & <sign> \"it\"")
                .lifecycle("START")
                .resource("O'Neil; Ann")
                .stepId("s1")
                .instanceSeq(4L)
                .ends(true)
                .time(NINE.plusNanos(1_001))
                .build(),
            event("NA", "nan").time(Instant.parse("0001-01-01T00:00:00Z")).build(),
            event(" a ", "'q").time(Instant.parse("9999-12-31T23:59:59.999999999Z")).build(),
            with("{'price':19.90,'big':123456789012345678901234,'paid':true,'zip':'01234'}"),
            with("{'price':5,'tiny':-1E-40,'huge':1E+400,'mixed':1,'count':'12','flag':'true'}"),
            with("{'mixed':'1','note':' two\\r\\nlines\\u0000😀','half':'\\ud800','Price':1}"),
            with("{'at':'2026-03-02T10:00:00+01:00','day':'2026-03-02','no':'2026-02-30'}"),
            with("{'at':'2026-03-02T09:00:00.12Z','items':[1,{'a':null}],'__index_level_0__':1}"),
            with("{'concept:name':1,'Concept:Name':1,'case:x':2,'':3,'resource':'r',' =\\');':4}"),
            with("'just text'"));

    ReadLog again = ReadLog.of(export(events));

    assertThat(again.report().firstBadRows()).isEmpty();
    assertThat(again.events())
        .map(ParquetWriterTest::meaning)
        .isEqualTo(events.stream().map(ParquetWriterTest::meaning).toList());
  }

  @Test
  void columnsHaveTheTypesOfTheirValues() throws Exception {
    Path file =
        export(
            List.of(
                with("{'n':1,'price':19.90,'paid':true,'day':'2026-03-02','mixed':1,'tiny':1E-40}"),
                with("{'price':5,'at':'2026-03-02T10:00:00+01:00','mixed':'x'}")));

    assertThat(columns(file))
        .contains(
            "time:timestamp TIMESTAMP WITH TIME ZONE",
            "n BIGINT",
            "price DECIMAL(38,2)",
            "paid BOOLEAN",
            "day DATE",
            "at TIMESTAMP WITH TIME ZONE",
            "mixed VARCHAR",
            "tiny DOUBLE");
    assertThat(PlainDuckDb.texts("SELECT concat_ws(' ', price, mixed) FROM '" + file + "'"))
        .containsExactly("19.90 1", "5.00 x");
  }

  @Test
  void rowsKeepTheirOrderAcrossRowGroups() throws Exception {
    List<Event> events =
        IntStream.range(0, 130_000).mapToObj(n -> event(String.valueOf(n), "A").build()).toList();

    assertThat(
            PlainDuckDb.texts(
                "SELECT count(*) FROM '%s' WHERE \"case:concept:name\" = file_row_number::VARCHAR"
                    .formatted(export(events))))
        .containsExactly("130000");
  }

  @ParameterizedTest
  @CsvSource({"3000, 1, 50000", "3000, 500, 1", "3, 1, 1000000"})
  void largeOrWideRowsKeepWithinTheLimitOnMemory(int rows, int fields, int length)
      throws Exception {
    String text = "x".repeat(length);
    EventSource source =
        visitor -> {
          for (int row = 0; row < rows; row++) {
            RowFields data = new RowFields();
            for (int field = row % 5; field < fields + 4; field += 5) {
              data.put("f" + field, RowFields.quote(row + text));
            }
            visitor.accept("1", List.of(event("1", "A").data(data.toJson()).build()));
          }
        };

    assertThat(PlainDuckDb.texts("SELECT count(*) FROM '" + export(source) + "'"))
        .containsExactly(String.valueOf(rows));
  }

  @Test
  void aValueThatArrivesAfterTheTypesAreSettledIsNotLost() throws IOException {
    List<Event> growing = new ArrayList<>(List.of(with("{'n':1}")));
    EventSource source =
        visitor -> {
          visitor.accept("1", List.copyOf(growing));
          growing.add(with("{'n':'x','late':1}"));
        };

    assertThat(ReadLog.of(export(source)).lines())
        .containsExactly("1 A " + NINE + " {'n':1}", "1 A " + NINE + " {'n':'x','late':1}");
  }

  @Test
  void aTableWithNoRowsHasItsColumnsAndNamesThatDifferOnlyInCaseAreToldApart() throws Exception {
    Path file = folder.resolve("empty.parquet");
    List<TypedColumn> columns =
        List.of(
            new TypedColumn("a", TypedColumn.CellType.DECIMAL),
            new TypedColumn("A", TypedColumn.CellType.TEXT));
    try (OutputStream out = Files.newOutputStream(file);
        TypedWriter table = new ParquetWriter(columns, out)) {
      table.finish();
    }

    assertThat(columns(file)).containsExactly("a DECIMAL(38,0)", "A_2 VARCHAR");
  }

  @Test
  void anExportThatFailsWritesNothing() {
    int[] passes = {0};
    EventSource source =
        visitor -> {
          visitor.accept("1", List.of(with("{}")));
          if (++passes[0] == 2) {
            throw new IllegalStateException("Gone");
          }
        };

    assertThatThrownBy(() -> export(source)).hasMessage("Gone");

    assertThat(folder.resolve("orders.parquet")).isEmptyFile();
  }
}
