package dev.procession.ejb.analysis;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ImmutableListMultimap;
import dev.procession.api.Event;
import dev.procession.ejb.analysis.fact.Facts;
import dev.procession.ejb.operations.removal.Erasures;
import dev.procession.ejb.work.ManualNode;
import dev.procession.engine.field.Column;
import dev.procession.engine.model.filter.Filter;
import dev.procession.engine.model.filter.FilterReader;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** The fields of events, in a process with no model. */
@ExtendWith(ManualNode.Extension.class)
class FieldsIT {
  private static final String MEMORY = "procession.facts.memory";

  @AfterEach
  void restoreTheMemory() {
    System.clearProperty(MEMORY);
  }

  @Test
  void anErasedInstancesFieldsGoWithItAndLeaveTheirPlacesToOthers(ManualNode node) {
    String junk =
        IntStream.range(0, 250).mapToObj("'j%d':1"::formatted).collect(joining(",", "{", "}"));
    send(node, List.of(withData("junk", junk)));
    assertThat(fields(node)).hasSize(200);
    send(node, List.of(withData("good", "{'region':'North'}")));
    assertThat(fields(node)).doesNotContain("data.region");

    node.get(Erasures.class).erase(node.shown().processId(), "junk", false, "admin");

    assertThat(fields(node)).containsExactly("data.region");
    assertThat(count(node, "where", "data.region=North")).isOne();
  }

  @Test
  void aListedValueOfAFieldChoosesJustTheInstancesThatAreCountedForIt(ManualNode node) {
    List<String> values =
        List.of("1.5", "'1.50'", "true", "'yes'", "'2026-03-01'", "'2026-03-01T12:00:00Z'", "null");
    send(node, values.stream().map(each -> withData(each, "{'v':" + each + "}")).toList());

    assertThat(
            node.get(Analyses.class)
                .<List<Offers.Offer>>read(
                    node.shown(), Filter.NONE, all -> all.offers().values("data.v", "", 10)))
        .hasSize(values.size())
        .allSatisfy(each -> assertThat(count(node, "in", "data.v=" + each.value())).isOne());
    assertThat(count(node, "in", "data.v=1.500")).as("a value that is not listed").isOne();
    assertThat(count(node, "where", "data.v=yes")).isEqualTo(2);
  }

  @Test
  void twoHundredFieldsOfEveryFormAreWrittenWithHalfTheUsualMemory(ManualNode node) {
    System.setProperty(MEMORY, "256MiB");
    List<String> values = List.of("1.5", "'1.50'", "1e-30", "true", "'2026-03-01'", "'(none)'");
    send(
        node,
        values.stream()
            .map(
                value ->
                    withData(
                        value,
                        IntStream.range(0, 200)
                            .mapToObj(field -> "'f%d':%s".formatted(field, value))
                            .collect(joining(",", "{", "}"))))
            .toList());

    // Only with so many rows does each column take a whole block.
    send(node, IntStream.range(0, 2500).mapToObj(each -> withData("i" + each, "{}")).toList());

    assertThat(count(node, "where", "data.f199=1.5")).isOne();
  }

  @Test
  void aListGetsALongFieldShortened(ManualNode node) {
    send(node, List.of(withData("long", "{'note':'" + "x".repeat(100_000) + "'}")));
    List<Column> note = List.of(node.shown().model().vocabulary().column("data.note"));

    String text =
        node.get(Analyses.class)
            .read(
                node.shown(),
                Filter.NONE,
                all -> all.texts(note, List.of("long")).get("long", "data.note"));

    assertThat(text).startsWith("xxx").hasSize(512);
  }

  private static Event withData(String instance, String singlyQuoted) {
    return Event.of("test", instance, "A")
        .process(ManualNode.PROCESS)
        .subject(instance)
        .time(RandomLog.BEGIN)
        .data(singlyQuoted.replace('\'', '"'))
        .build();
  }

  private static List<String> fields(ManualNode node) {
    return node.get(Facts.class)
        .read(node.shown(), Facts.Wait.FOR_ALL, null, facts -> facts.columns().fields());
  }

  private static long count(ManualNode node, String parameter, String value) {
    Filter filter =
        FilterReader.read(
                node.shown().model().vocabulary(),
                ImmutableListMultimap.of(parameter, value),
                node.clock().instant())
            .whole();
    return node.get(Analyses.class).read(node.shown(), filter, Analysis::count);
  }

  private static void send(ManualNode node, List<Event> events) {
    node.store(node.clock().instant(), events);
    node.work();
  }
}
