package dev.procession.engine.logfile;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.procession.api.Event;
import dev.procession.engine.event.LoggedEvent;
import dev.procession.engine.logfile.reimport.ZoneCheck;
import dev.procession.engine.logfile.row.ImportOptions;
import dev.procession.engine.logfile.row.LogFileException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class ZoneCheckTest {
  private static final String HEADER = "Case ID,Activity,Timestamp\n";
  private static final String BERLIN = "Europe/Berlin";
  private static final String ONE_ROW = "1,Open,2026-03-02 09:00\n";
  private static final String OVER_SUMMER = ONE_ROW + "1,Close,2026-07-02 09:00\n";
  private static final String IMPORTED = "imported";

  private final List<LoggedEvent> log = new ArrayList<>();
  private final NavigableMap<Instant, ZoneId> zones = new TreeMap<>();
  private Instant clock = Instant.parse("2026-08-01T00:00:00Z");

  ZoneCheckTest() {
    deploy("UTC");
  }

  @Test
  void aModelsNewZoneIsNamedAsTheCause() throws IOException {
    load(ONE_ROW, "UTC");
    deploy(BERLIN);

    assertThat(load(ONE_ROW, BERLIN))
        .contains("read in the zone UTC. In Europe/Berlin they would count twice")
        .contains("'Open' of the instance '1'", "09:00", "08:00", "give UTC in --zone");
    assertThat(load(ONE_ROW, "UTC")).isEqualTo(IMPORTED);
  }

  @Test
  void soIsAChangeFromOneModelsZoneToAnothers() throws IOException {
    deploy("Asia/Kolkata");
    load(ONE_ROW, "Asia/Kolkata");
    deploy(BERLIN);

    assertThat(load(ONE_ROW, BERLIN)).contains("read in the zone Asia/Kolkata");
  }

  @Test
  void aZoneThatWasGivenOnlyOnceIsFoundOut() throws IOException {
    load(OVER_SUMMER, "America/Chicago");

    assertThat(load(OVER_SUMMER, "UTC")).containsPattern("then at UTC-0[56]:00");
  }

  @Test
  void aZoneThatIsAddedForTheSameFileIsRefused() throws IOException {
    load(ONE_ROW, "UTC");

    assertThat(load(ONE_ROW, BERLIN)).contains("read in the zone UTC");
  }

  @Test
  void zonesThatDifferOnlyInSummerAreToldApart() throws IOException {
    load(OVER_SUMMER, "UTC");
    deploy("Europe/London");

    assertThat(load(OVER_SUMMER, "Europe/London")).contains("'Close' of the instance");
    assertThat(load(ONE_ROW, "Europe/London")).isEqualTo(IMPORTED);
  }

  @Test
  void aSmallOverlapAtTheEndOfALargeFileIsFound() throws IOException {
    load(instances(0, 200), "UTC");
    deploy(BERLIN);

    assertThat(load(instances(200, 20_000) + instances(0, 200), BERLIN)).contains("count twice");
  }

  @Test
  void newRowsOfKnownInstancesAreTakenAfterAChangeOfZone() throws IOException {
    load(OVER_SUMMER, "UTC");
    deploy(BERLIN);

    assertThat(load("1,Close,2026-07-02 12:00\n1,Open,2026-07-03 09:00\n", BERLIN))
        .isEqualTo(IMPORTED);
  }

  @Test
  void timesWithAnOffsetDependOnNoZone() throws IOException {
    load("1,Open,2026-03-02T09:00:00Z\n", "UTC");
    deploy(BERLIN);

    assertThat(load("1,Open,2026-03-02T08:00:00Z\n", BERLIN)).isEqualTo(IMPORTED);
  }

  @Test
  void hourlyReadingsAreNoRepeat() throws IOException {
    for (int hour = 10; hour < 24; hour++) {
      String rows = "1,Waiting,2026-03-02 %1$d:00\n2,Working,2026-03-02 %1$d:00\n".formatted(hour);

      assertThat(load(rows, "America/Chicago")).isEqualTo(IMPORTED);
    }
  }

  @Test
  void workThatIsRepeatedAnHourLaterIsNoRepeatInAnOverlappingExport() throws IOException {
    String first = "1,Check,2026-03-02 09:00\n1,Mend,2026-03-02 09:30\n";
    load(first, "UTC");

    assertThat(load(first + first.replace(" 09:", " 10:"), "UTC")).isEqualTo(IMPORTED);
  }

  private static String instances(int from, int to) {
    StringBuilder rows = new StringBuilder();
    for (int id = from; id < to; id++) {
      rows.append(id).append(",Open,2026-03-02 09:00\n");
    }
    return rows.toString();
  }

  private void deploy(String zone) {
    zones.put(tick(), ZoneId.of(zone));
  }

  /** Checks and stores rows as a server does, and gives the refusal if there is one. */
  private String load(String rows, String zone) throws IOException {
    ImportOptions options = Log.options("zone", zone);
    byte[] bytes = (HEADER + rows).getBytes(UTF_8);
    try (LogFile file = LogFile.open(new ByteArrayInputStream(bytes), options, Log.NO_PARQUET)) {
      ZoneCheck check = new ZoneCheck(file.sampleInZone(), options, zones);
      log.stream()
          .filter(logged -> check.instances().contains(logged.event().subject()))
          .forEach(check::see);
      check.finish();
    } catch (LogFileException e) {
      return e.getMessage();
    }
    for (Event event : Log.read(bytes, options).events()) {
      log.add(new LoggedEvent(log.size(), tick(), event));
    }
    return IMPORTED;
  }

  private Instant tick() {
    clock = clock.plusSeconds(1);
    return clock;
  }
}
