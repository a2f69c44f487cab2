package dev.procession.ejb.analysis;

import static dev.procession.engine.forecast.Parcels.hours;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ImmutableListMultimap;
import dev.procession.api.Event;
import dev.procession.ejb.delivery.alert.EarlyWarnings;
import dev.procession.ejb.node.Nodes;
import dev.procession.ejb.operations.removal.Erasures;
import dev.procession.ejb.work.GenerationBuilder;
import dev.procession.ejb.work.ManualNode;
import dev.procession.engine.forecast.Parcels;
import dev.procession.engine.model.ModelException;
import dev.procession.engine.model.filter.Filter;
import dev.procession.engine.model.filter.FilterReader;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(ManualNode.Extension.class)
class EarlyWarningsIT {
  private static final Parcels SHOP = new Parcels(ManualNode.PROCESS);

  private ManualNode node;
  private EarlyWarnings warnings;
  private Instant begun;

  @BeforeEach
  void begin(ManualNode given) throws ModelException {
    node = given;
    warnings = node.get(EarlyWarnings.class);
    begun = node.clock().instant();
    node.get(Nodes.class).join("node");
    node.deploy(Parcels.SETTINGS);
    send(SHOP.history(400, begun));
    send(List.of(SHOP.paid("east", "East", begun), SHOP.paid("other", "East", begun)));
  }

  @Test
  void aRiskThatPassesItsBoundRaisesOneAlertUntilItFalls() {
    assertThat(look()).isEmpty();

    node.clock().turn(hours(47));
    assertThat(look()).containsExactly("east open", "other open");
    assertThat(
            node.texts("SELECT trigger || ': ' || message FROM alert WHERE instance = 'east'")
                .get(0))
        .matches("late \\(risk\\): east may miss its deadline “Late” on .*: the risk is \\d+%");

    send(List.of(SHOP.event("east", "Shipped", node.clock().instant())));
    assertThat(look()).containsExactly("east resolved", "other open");

    node.clock().turn(hours(2));
    node.get(Nodes.class).beat(node.clock().instant());
    node.fireDeadlines();
    assertThat(look()).containsExactly("east resolved", "other resolved");
    assertThat(node.texts("SELECT trigger FROM alert WHERE instance = 'other' AND status = 'open'"))
        .containsExactly("late");
    node.verify();
  }

  @Test
  void aWarningOutlastsALateEventAndANewModelAndNeverComesTwice() throws ModelException {
    node.clock().turn(hours(47));
    look();
    List<String> ids = node.texts("SELECT id FROM alert WHERE number = 0 ORDER BY id");

    send(List.of(SHOP.event("east", "Noted", begun.minusSeconds(1))));
    assertThat(node.texts("SELECT status FROM alert WHERE instance = 'east'"))
        .containsExactly("open");
    deploy("title: Another\n" + Parcels.SETTINGS);
    assertThat(look()).containsExactly("east open", "other open");

    deploy(Parcels.SETTINGS.replace("warnAt: 70%", ""));
    assertThat(look()).containsExactly("east resolved", "other resolved");
    deploy(Parcels.SETTINGS);
    assertThat(look()).containsExactly("east resolved", "other resolved");
    assertThat(node.texts("SELECT id FROM alert WHERE number = 0 ORDER BY id")).isEqualTo(ids);
  }

  @Test
  void whileEventsWaitNobodyIsWarnedAndAnErasureTakesTheWarning() {
    node.clock().turn(hours(47));
    warnings.step(process -> begun);
    assertThat(node.texts("SELECT id FROM alert WHERE number = 0")).isEmpty();

    look();
    node.another().get(EarlyWarnings.class).step(process -> node.clock().instant());
    node.get(Erasures.class).erase(node.shown().processId(), "east", false, "admin");

    assertThat(look()).containsExactly("other open");
  }

  @Test
  void theStoredRisksFollowTheClockAndWhatIsLearned() {
    assertThat(count("risk>70%")).isZero();
    assertThat(count("timeLeft>47 hours")).isEqualTo(2);

    node.clock().turn(hours(47));
    assertThat(count("risk>70%")).isEqualTo(2);
    assertThat(count("waiting>=47 hours")).isEqualTo(2);

    // Many more, which all shipped in the last quarter of an hour.
    send(
        IntStream.range(0, 400)
            .boxed()
            .flatMap(
                number ->
                    Stream.of(
                        SHOP.paid("N" + number, "East", begun.minus(hours(1))),
                        SHOP.event("N" + number, "Shipped", begun.plus(hours(46.9)))))
            .toList());
    assertThat(count("risk<30%")).isEqualTo(2);
  }

  private long count(String condition) {
    Filter filter =
        FilterReader.read(
                node.shown().model().vocabulary(),
                ImmutableListMultimap.of("where", condition),
                node.clock().instant())
            .whole();
    return node.get(Analyses.class).read(node.shown(), filter, Analysis::count);
  }

  private void deploy(String settings) throws ModelException {
    node.deploy(settings);
    while (!node.texts("SELECT building FROM process WHERE building IS NOT NULL").isEmpty()) {
      node.step(node.get(GenerationBuilder.class)::step);
    }
  }

  private void send(List<Event> events) {
    node.store(node.clock().instant(), events);
    node.work();
  }

  private List<String> look() {
    warnings.step(process -> node.clock().instant());
    return node.texts(
        "SELECT instance || ' ' || status FROM alert WHERE number = 0 ORDER BY instance");
  }
}
