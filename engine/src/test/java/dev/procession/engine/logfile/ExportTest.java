package dev.procession.engine.logfile;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import dev.procession.api.Event;
import dev.procession.engine.logfile.export.EventSource;
import dev.procession.engine.logfile.export.LogFormat;
import dev.procession.engine.logfile.row.RowFields;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ExportTest {
  private static final Instant NINE = Instant.parse("2026-03-02T09:00:00Z");

  private static Event.Builder event(String instance, String type) {
    return Event.of("shop", "e1", type).process("orders").subject(instance).time(NINE);
  }

  private static String json(String singlyQuoted) {
    return singlyQuoted.replace('\'', '"');
  }

  private static String export(LogFormat format, List<Event> events) throws IOException {
    return export(
        format,
        visitor ->
            events.forEach(
                event -> visitor.accept(requireNonNull(event.subject()), List.of(event))));
  }

  private static String export(LogFormat format, EventSource source) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    format.write("orders", source, out, (columns, file) -> fail("Written as Parquet"));
    return out.toString(UTF_8);
  }

  /** The event with its data parsed, so that the order of fields does not count. */
  private static List<Object> meaning(Event event) {
    return List.of(event.copy().data(null).build(), RowFields.parse(String.valueOf(event.data())));
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "PARQUET")
  void importingAnExportGivesTheSameEvents(LogFormat format) throws IOException {
    List<Event> events =
        List.of(
            event("007", "task_1")
                .activity("Prüfen & <sign> \"it\"")
                .lifecycle("START")
                .resource("O'Neil; Ann")
                .stepId("s1")
                .instanceSeq(4L)
                .ends(true)
                .time(NINE.plusNanos(1))
                .data(
                    json(
                        "{'price':19.90,'big':123456789012345678901234,'paid':true,'zip':'01234'}"))
                .build(),
            event("NA", "nan")
                .data(json("{'note':'two\\r\\nlines\\t😀','day':'01/02/2026'}"))
                .build(),
            event("=1+1", "-x").resource("@a").data(json("{'=sum':'+1','price':-1E-40}")).build(),
            event(" a ", "'q")
                .data(json("{'items':[1,{'a':null}],'note':'\\u0000\\u0007'}"))
                .build(),
            event("b", "B").data(json("{'concept:name':1,'case:x':2,'':3,'resource':'r'}")).build(),
            event("c", "C")
                .data(json("{'start_timestamp':'x','Start Time':'y','time':'z'}"))
                .build(),
            event("e", "Pru\u0308fen").build(),
            event("d", "D").data(json("'just text'")).build());

    Log again = Log.read(export(format, events));

    assertThat(again.badRows()).isEmpty();
    assertThat(again.events())
        .map(ExportTest::meaning)
        .isEqualTo(events.stream().map(ExportTest::meaning).toList());
  }

  @Test
  void noCellIsAFormulaAndANegativeNumberStaysANumber() throws IOException {
    Event event =
        event("=A1", "+B1").resource("@x").data(json("{'=n':-5,'t':'-1+1','u':'a;=B2'}")).build();

    assertThat(export(LogFormat.CSV, List.of(event)).lines())
        .containsExactly(
            "case:concept:name,concept:name,time:timestamp,lifecycle:transition,org:resource,"
                + "concept:instance,'=n,t,u,procession:type,procession:instanceseq,procession:ends,"
                + "procession:source,procession:id,procession:data",
            "'=A1,'+B1,2026-03-02T09:00:00.000+00:00,,'@x,,-5,'-1+1,\"a;=B2\",,,,shop,e1,");
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "PARQUET")
  void nanIsNeverExported(LogFormat format) throws IOException {
    Event event = event("1", "A").resource("nan").data(json("{'a':'nan','b':'NaN','c':1}")).build();

    assertThat(export(format, List.of(event))).doesNotContainIgnoringCase("nan");
    assertThat(Log.read(export(format, List.of(event))).data()).containsExactly("{'c':1}");
  }

  @Test
  void aFieldThatArrivesAfterTheHeaderIsWrittenIsNotLost() throws IOException {
    List<Event> growing = new ArrayList<>(List.of(event("1", "A").build()));
    EventSource source =
        visitor -> {
          visitor.accept("1", List.copyOf(growing));
          growing.add(event("1", "B").data(json("{'late':1}")).build());
        };

    assertThat(Log.read(export(LogFormat.CSV, source)).data())
        .containsExactly("null", "{'late':1}");
  }
}
