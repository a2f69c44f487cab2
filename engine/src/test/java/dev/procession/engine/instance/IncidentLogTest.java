package dev.procession.engine.instance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import dev.procession.api.Event;
import dev.procession.engine.TestData;
import dev.procession.engine.model.Model;
import dev.procession.engine.model.rule.InstanceValues;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The example model on a real log, whose answer a separate program has computed. */
class IncidentLogTest {
  private static final DateTimeFormatter DAYS_FIRST = DateTimeFormatter.ofPattern("d/M/yyyy H:mm");

  /**
   * The log has no quoted fields. Rows of equal time keep their order through {@code instanceseq}.
   */
  private static List<Event> log() throws IOException {
    try (ZipInputStream zip =
        new ZipInputStream(Files.newInputStream(TestData.external("logs/uci_incidents.zip")))) {
      zip.getNextEntry();
      BufferedReader lines = new BufferedReader(new InputStreamReader(zip, UTF_8));
      List<String> header = Splitter.on(',').splitToList(lines.readLine());
      List<Event> events = new ArrayList<>();
      lines
          .lines()
          .map(Splitter.on(',')::splitToList)
          .forEach(
              row ->
                  events.add(
                      Event.of("log", "" + events.size(), row.get(header.indexOf("incident_state")))
                          .subject(row.get(header.indexOf("number")))
                          .instanceSeq(events.size() + 1L)
                          .time(
                              LocalDateTime.parse(
                                      row.get(header.indexOf("sys_updated_at")), DAYS_FIRST)
                                  .toInstant(ZoneOffset.UTC))
                          .build()));
      return events;
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void findsTheOverdueIncidentsInOrderAndShuffled(boolean shuffled) throws Exception {
    List<Event> events = log();
    if (shuffled) {
      Collections.shuffle(events, new Random(1));
    }
    MemoryInstances store =
        new MemoryInstances(
            Model.parse(
                "incidents.yaml", Files.readString(TestData.inProject("examples/incidents.yaml"))));
    Lists.partition(events, 20_000)
        .forEach(batch -> store.apply(batch.stream().map(store::append).toList()));
    store.pass(Duration.ofHours(1));
    long overdue = 0;
    for (String id : store.ids()) {
      InstanceValues values = store.instance(id).values();
      overdue +=
          values.shares().stream()
              .filter(share -> share.measure().name().equals("overdueIncidents"))
              .count();
    }
    assertThat(store.ids()).hasSize(24_918);
    assertThat(overdue).isEqualTo(6_600);
  }
}
