package dev.procession.ear;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.procession.ear.stack.Imports;
import dev.procession.ear.stack.Sample;
import dev.procession.ear.stack.SharedServer;
import dev.procession.ear.stack.Stack;
import java.io.IOException;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Importing what a process has already, wholly or in part. */
@SharedServer
class ReimportIT {
  private static final String FILE =
      """
      Case ID,Activity,Timestamp
      1,Open,2026-03-02 09:00
      1,Close,2026-07-02 09:00
      """;
  private static final String ONE_MORE = FILE + "2,Open,2026-07-03 09:00\n";

  private final Stack stack;
  private final Imports log;

  ReimportIT(Stack stack, @TempDir Path folder) {
    this.stack = stack;
    log = new Imports(stack, folder, folder.getFileName().toString());
  }

  @Test
  void afterAModelHasSetAZoneTheSameFileIsRefusedWithTheCause() throws IOException {
    log.load(FILE).done();
    deploy("zone: Europe/Berlin");
    List<JsonNode> before = log.results();

    Stack.Ran again = log.load(FILE);
    HttpResponse<String> upload = stack.post(log.route("/import?wording=form"), FILE);

    assertThat(again.status()).isEqualTo(1);
    assertThat(again.err()).contains("read in the zone UTC", "--zone", "Nothing was stored.");
    assertThat(upload.statusCode()).isEqualTo(400);
    assertThat(upload.body()).contains("give UTC in the field 'Time zone'");
    assertThat(log.results()).isEqualTo(before);
    Path later = Files.writeString(log.folder().resolve("later.csv"), ONE_MORE);
    assertThat(log.run("import", later, "--zone=UTC").done())
        .contains("1 was new and 2 were there already");
  }

  @Test
  void thatHoldsForAnEventAsTheFirstReleaseImportedIt() throws IOException {
    stack.send(
        Sample.event(log.process(), "1", "Open")
            .with("source", "import")
            .with("id", "43e20c9b6e823485-0")
            .at("2026-03-02T09:00:00Z"));
    String file = "Case ID,Activity,Timestamp\n1,Open,2026-03-02 09:00\n";
    assertThat(log.load(file).done()).contains("0 were new and 1 was there already");

    deploy("zone: Asia/Tokyo");

    assertThat(log.load(file).err()).contains("read in the zone UTC");
    assertThat(log.get("").path("events").asInt()).isEqualTo(1);
  }

  @Test
  void anUploadCountsNewAndKnownEventsAlsoOfParkedInstances() {
    deploy(
        """
        events: {Open: {fields: {amount: decimal}}}
        metrics: {total: {type: decimal, set: {Open: event.amount}}}""");
    String parking = "Case ID,Activity,Timestamp,amount\n1,Open,2026-03-02 09:00,many\n";

    JsonNode first = upload(parking + "1,Close,2026-03-03 09:00,\n");
    JsonNode second = upload(parking + "1,Close,2026-03-03 09:00,\n1,File,2026-03-04 09:00,\n");

    assertThat(first.at("/summary/parked").asInt()).isEqualTo(1);
    assertThat(first.path("added") + " " + first.path("present")).isEqualTo("2 0");
    assertThat(second.path("added") + " " + second.path("present")).isEqualTo("1 2");
  }

  @Test
  void aLogThatBreaksOffSaysWhatIsStoredAndTheMendedOneAddsTheRest() throws IOException {
    Imports uploaded = new Imports(stack, log.folder(), log.process() + "-uploaded");
    String part = "stored in part: its first 4,000 events, up to the instance 't3999'";

    assertThat(log.load(traces(4_010)).err()).contains("Expected XML", part);
    assertThat(stack.post(uploaded.route("/import"), traces(4_010)).body()).contains(part);

    stack.rig().awaitApplied();
    assertThat(uploaded.get("").path("events").asInt()).isEqualTo(4_000);
    assertThat(log.load(traces(4_010) + "</log>").done())
        .contains("10 were new and 4,000 were there already");
  }

  @Test
  void aShortOneSaysThatNothingIs() throws IOException {
    assertThat(log.load(traces(3)).err()).contains("Expected XML", "Nothing was stored.");
    assertThat(stack.api().find(log.route("")).isMissingNode()).isTrue();
  }

  /** A log that lacks its closing tag. */
  private static String traces(int count) {
    StringBuilder xes = new StringBuilder("<log>\n");
    for (int i = 0; i < count; i++) {
      xes.append(
          """
          <trace><string key="concept:name" value="t%d"/><event><string key="concept:name" value="A"/>
          <date key="time:timestamp" value="2026-03-02T09:00:00Z"/></event></trace>
          """
              .formatted(i));
    }
    return xes.toString();
  }

  private void deploy(String rest) {
    stack.rig().deploy(log.process(), "process: " + log.process() + "\n" + rest + "\n");
  }

  private JsonNode upload(String file) {
    return stack.api().post(log.route("/import"), "text/csv", BodyPublishers.ofString(file));
  }
}
