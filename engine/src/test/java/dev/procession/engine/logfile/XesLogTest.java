package dev.procession.engine.logfile;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.procession.api.Event;
import dev.procession.engine.logfile.row.LogFileException;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class XesLogTest {
  private static String log(String content) {
    return "<log xmlns='http://www.xes-standard.org/'>" + content + "</log>";
  }

  private static String trace(String name, String content) {
    return "<trace>" + string("concept:name", name) + content + "</trace>";
  }

  private static String event(String name, String clock, String more) {
    return "<event>%s<date key='time:timestamp' value='2026-03-02T%s:00.000+01:00'/>%s</event>"
        .formatted(string("concept:name", name), clock, more);
  }

  private static String string(String key, String value) {
    return "<string key='" + key + "' value='" + value + "'/>";
  }

  @Test
  void attributesBecomeFieldsAndThoseOfATraceGoToItsEarliestEvent() {
    String own =
        """
        <int key='items' value='2'/><float key='price' value='19.90'/><float key='tax' value='nan'/>
        <boolean key='paid' value='True'/><string key='region' value='South'/>
        """;
    String content = event("B", "11:00", "") + event("A", "10:00", own) + string("region", "North");
    Log log = Log.read(log(trace("007", content)));

    assertThat(log.lines())
        .containsExactly("007 B 2026-03-02T10:00:00Z", "007 A 2026-03-02T09:00:00Z");
    assertThat(log.data())
        .containsExactly(
            "null", "{'items':2,'price':19.90,'paid':true,'region':'South','case:region':'North'}");
  }

  @Test
  void aNumberMayHaveAnySpellingOfXml() {
    String own =
        "<float key='a' value='.5'/><int key='b' value='+007'/><float key='c' value='3.'/>";

    assertThat(Log.read(log(trace("1", event("A", "10:00", own)))).data())
        .containsExactly("{'a':0.5,'b':7,'c':3}");
  }

  @Test
  void anActivityUnderAnotherKeyNeedsItsFlag() {
    String log = log(trace("1", event("A", "10:00", "").replace("concept:name", "Task")));

    assertThatThrownBy(() -> Log.read(log)).hasMessageContainingAll("--type", "'Task'");
    assertThat(Log.read(log, "type", "Task").each(Event::type)).containsExactly("A");
  }

  @ParameterizedTest
  @ValueSource(strings = {"Work step lifecycle:transition", "'Work step' lifecycle:transition"})
  void aClassifierMayGiveTheActivity(String keys) {
    String work = string("Work step", "Accepted");
    String events =
        event("x", "10:00", work + string("lifecycle:transition", "In Progress"))
            + event("x", "11:00", work + string("lifecycle:transition", "Wait"));
    String log = log("<classifier name='Status' keys=\"" + keys + "\"/>" + trace("1", events));

    assertThat(Log.read(log, "type", "Status").lines())
        .containsExactly(
            "1 Accepted+In Progress 2026-03-02T09:00:00Z", "1 Accepted+Wait 2026-03-02T10:00:00Z");
    assertThatThrownBy(() -> Log.read(log, "type", "State")).hasMessageContaining("'Status'");
  }

  @Test
  void tracesWithoutNamesAreInstancesThatKeepTheirIdsInALaterExport() {
    String first = "<trace>" + event("A", "10:00", "") + "</trace>";
    String other = "<trace>" + string("region", "North") + event("A", "12:00", "") + "</trace>";
    String grown = first.replace("</trace>", event("B", "11:00", "") + "</trace>");
    Log log = Log.read(log(first + first));

    assertThat(log.each(Event::subject)).hasSize(2).doesNotHaveDuplicates();
    assertThat(log.report().notes()).anyMatch(note -> note.startsWith("Traces without a name"));
    assertThat(Log.read(log(other + grown + first)).events()).hasSize(4).containsAll(log.events());
    assertThat(Log.read(log(other)).each(Event::subject))
        .doesNotContainAnyElementsOf(log.each(Event::subject));
  }

  @Test
  void placeholderDatesAreAbsentAsInATable() {
    String none = "<date key='%s' value='1970-01-01T00:00:00.000+01:00'/>";
    String more = none.formatted("start_timestamp") + none.formatted("due");
    Log log = Log.read(log(trace("1", event("A", "10:00", more))));

    assertThat(log.lines()).containsExactly("1 A 2026-03-02T09:00:00Z");
    assertThat(log.data()).containsExactly("null");
    assertThat(log.report().notes()).hasSize(2).allMatch(note -> note.startsWith("Placeholder"));
  }

  @Test
  void listsAndContainersNest() {
    String nested =
        """
        <list key='tags'><values><string key='tag' value='a'/><string key='tag' value='b'/></values></list>
        <container key='to'><list key='floors'><int key='n' value='1'/></list></container>
        <float key='cost' value='2.5'><string key='currency' value='EUR'/></float>
        """;

    assertThat(Log.read(log(trace("1", event("A", "10:00", nested)))).data())
        .containsExactly("{'tags':['a','b'],'to':{'floors':[1]},'cost':2.5,'cost.currency':'EUR'}");
  }

  @Test
  void globalsAreDefaultsAndNeitherEventsNorPlaceholders() {
    String globals =
        "<global scope='event'>%s%s<date key='time:timestamp' value='1970-01-01T00:00:00Z'/></global>"
            .formatted(
                string("lifecycle:transition", "complete"), string("org:resource", "UNKNOWN"));
    String events =
        event("A", "10:00", string("lifecycle:transition", "ate_abort"))
            + event("A", "11:00", "")
            + "\n<event>%s</event>".formatted(string("concept:name", "Timeless"));
    Log log = Log.read(log(globals + trace("1", events)));

    assertThat(log.each(Event::lifecycle)).containsExactly("ate_abort", "complete");
    assertThat(log.each(Event::resource)).containsOnly("null");
    assertThat(log.badRows())
        .singleElement()
        .asString()
        .startsWith("2: Expected a time in 'time:timestamp'");
  }

  @Test
  void anEventHasTheSameIdentityAsItsRowInATable() {
    assertThat(Log.read(log(trace("1", event("A", "10:00", "")))).events())
        .isEqualTo(Log.read("case,activity,time\n1,A,2026-03-02 09:00").events());
  }

  @Test
  void tracesThatAreEmptyOrShareANameAreMentioned() {
    String one = trace("1", event("A", "10:00", ""));
    Log log = Log.read(log(one + one + trace("2", "")));

    assertThat(log.each(Event::id)).hasSize(2).doesNotHaveDuplicates();
    assertThat(log.report().notes())
        .containsExactly(
            "Traces without events, which give no instance: 1.",
            "Traces that join an earlier one, because they have its name: 1.");
  }

  @Test
  void theEncodingIsTheOneThatTheDocumentDeclares() {
    String log = log(trace("1", event("Prüfen", "10:00", "")));
    String declared = "<?xml version='1.0' encoding='ISO-8859-1'?>" + log;

    assertThat(Log.read(declared.getBytes(ISO_8859_1)).each(Event::type)).containsExactly("Prüfen");
    assertThatThrownBy(() -> Log.read(log.getBytes(ISO_8859_1))).hasMessageContaining("--encoding");
    assertThat(Log.read(log.getBytes(ISO_8859_1), "encoding", "latin-1").each(Event::type))
        .containsExactly("Prüfen");
  }

  @Test
  void noEntityIsReadFromOutside(@TempDir Path folder) throws IOException {
    Path outside = Files.writeString(folder.resolve("outside.xml"), event("Outside", "10:00", ""));
    String type = "<!DOCTYPE log [<!ENTITY more SYSTEM '" + outside.toUri() + "'>]>";

    assertThatThrownBy(() -> Log.read(type + log(trace("1", event("A", "10:00", "") + "&more;"))))
        .isInstanceOf(LogFileException.class)
        .hasMessageContaining("entity \"more\"");
  }

  @Test
  void aDocumentThatIsCutShortOrNoLogIsRefused() {
    String whole = log("\n" + trace("1", event("A", "10:00", "")));

    assertThatThrownBy(() -> Log.read(whole.replace("</log>", ""))).hasMessageContaining("line 2");
    assertThatThrownBy(() -> Log.read("<definitions/>")).hasMessageContaining("'definitions'");
  }

  @Test
  void aLongTraceIsReadInPartsButAnEventWithoutEndIsRefused() {
    String large = string("note", "x".repeat(600_000));
    Log log =
        Log.read(
            log(trace("1", string("region", "North") + event("A", "10:00", large).repeat(40))));

    assertThat(log.each(Event::id)).hasSize(40).doesNotHaveDuplicates();
    assertThat(log.data()).filteredOn(data -> data.contains("North")).hasSize(1);
    assertThatThrownBy(() -> Log.read(log(trace("1", event("A", "10:00", large.repeat(40))))))
        .hasMessageContaining("1 MiB");
  }

  @Test
  void aLogThatWasMadeFromATableHasItsTimesUnderTheNamesOfTheColumns() {
    String start = "<date key='Start Timestamp' value='2026-03-02T08:00:00Z'/>";
    String log = log(trace("1", event("A", "10:00", start)));
    assertThat(Log.read(log.replace("time:timestamp", "Complete Timestamp")).lines())
        .containsExactly("1 A 2026-03-02T08:00:00Z start", "1 A 2026-03-02T09:00:00Z complete");
    assertThat(Log.read(log).lines()).containsExactly("1 A 2026-03-02T09:00:00Z");
  }

  @Test
  void aTimeOrANameUnderAnotherKeyIsListedWithItsFlag() {
    String event = event("A", "10:00", "");
    assertThatThrownBy(() -> Log.read(log(trace("1", event.replace("time:timestamp", "When")))))
        .hasMessageContainingAll("--time", "'When'");
    assertThatThrownBy(() -> Log.read(log("<trace>" + string("No", "1") + event + "</trace>")))
        .hasMessageContainingAll("--instance", "'No'");
  }

  @Test
  void timesWithoutAZoneAndAFlagThatNamesNothingAreMentioned() {
    String log = log(trace("1", event("A", "10:00", "").replace("+01:00", "")));
    assertThat(Log.read(log, "resource", "Who").report().notes())
        .containsExactly(
            "Times without a zone are read in UTC (see --zone).",
            "No event has the attribute 'Who' that --resource names.");
  }

  @Test
  void aGlobalThatRepeatsItsKeyIsNoDefault() {
    String globals = "<global scope='event'>" + string("org:role", "role") + "</global>";
    assertThat(Log.read(log(globals + trace("1", event("A", "10:00", "")))).data())
        .containsExactly("null");
  }

  @Test
  void theNameOfATraceMayBeGivenAsTheInstance() {
    assertThat(
            Log.read(log(trace("1", event("A", "10:00", ""))), "instance", "concept:name").lines())
        .containsExactly("1 A 2026-03-02T09:00:00Z");
  }

  @Test
  void anEndWithoutAStartIsAnInstantAsInATable() {
    String complete = string("lifecycle:transition", "complete");
    String start = "<date key='start_timestamp' value='2026-03-02T08:00:00Z'/>";
    String events = event("A", "09:30", complete) + event("A", "10:00", start + complete);

    assertThat(Log.read(log(trace("1", events))).lines())
        .containsExactly(
            "1 A 2026-03-02T08:30:00Z",
            "1 A 2026-03-02T08:00:00Z start",
            "1 A 2026-03-02T09:00:00Z complete");
  }

  @ParameterizedTest
  @CsvSource({"UTF-8, UTF-8", "UTF-16LE, UTF-16", "UTF-16BE, UTF-16"})
  void aByteOrderMarkTellsTheEncodingWithOrWithoutADeclaration(Charset charset, String declared) {
    String log = log(trace("1", event("Prüfen", "10:00", "")));

    for (String head : List.of("", "<?xml version='1.0' encoding='" + declared + "'?>\r\n")) {
      assertThat(Log.read(("\uFEFF" + head + log).getBytes(charset))).isEqualTo(Log.read(log));
    }
  }
}
