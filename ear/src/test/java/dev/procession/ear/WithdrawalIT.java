package dev.procession.ear;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.procession.bench.rig.Rig;
import dev.procession.ear.stack.Hook;
import dev.procession.ear.stack.SharedServer;
import dev.procession.ear.stack.Stack;
import dev.procession.ear.stack.Subscribed;
import java.io.IOException;
import java.sql.SQLException;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

@SharedServer
class WithdrawalIT {
  private static final String RAISED = "alerts: A is late";
  private static final String WITHDRAWN = "withdrawn: A is late";

  private final Stack stack;
  private final Hook hook = Hook.plain();
  private final Subscribed orders;

  WithdrawalIT(Stack stack) throws IOException {
    this.stack = stack;
    orders = new Subscribed(stack, "webhook", hook.address());
  }

  @AfterEach
  void unsubscribe() {
    orders.close();
    hook.close();
  }

  @Test
  void anAlertThatIsWithdrawnWhileItWaitsIsNeverSent() throws SQLException {
    orders.set("next_try = 'infinity'");
    orders.raise("A");
    orders.raise("B");

    orders.withdraw("A");
    assertThat(orders.status().path("waiting").asInt()).isOne();

    orders.set("next_try = now()");
    assertHeard("alerts: B is late");
    assertThat(hook.requests().get(0).has("withdrawn")).isFalse();
  }

  @Test
  void aWithdrawalHasTheAlertsIdAndStandsBesideAnEmptyListOfAlerts() {
    orders.raise("A");
    orders.awaitSent();

    orders.withdraw("A");

    assertHeard(RAISED, WITHDRAWN);
    JsonNode withdrawal = hook.requests().get(1);
    assertThat(withdrawal.path("alerts")).hasToString("[]");
    assertThat(withdrawal.at("/withdrawn/0/id"))
        .isEqualTo(hook.requests().get(0).at("/alerts/0/id"));
  }

  @Test
  void aRepairWithdrawsAnAlertToo() {
    orders.raise("A");
    stack.send(orders.sample("A", "Shipped", 90).data("{'parcels': 'many'}"));
    assertHeard(RAISED);

    String replace = "/api/processes/%s/instances/A/replace".formatted(orders.process());
    assertThat(stack.post(replace, orders.sample("A", "Shipped", 30)).statusCode()).isEqualTo(200);

    assertHeard(RAISED, WITHDRAWN);
  }

  @Test
  void aNewModelWithdrawsAnAlertAndTheOldOneBringsItBack() {
    stack.send(orders.sample("A", "Paid", 0), orders.sample("A", "Shipped", 90));
    orders.awaitSent();

    orders.allow(120);
    assertHeard(RAISED, WITHDRAWN);

    orders.allow(60);
    assertHeard(RAISED, WITHDRAWN, RAISED);
  }

  @Test
  void aNewModelThatDropsTheFirstOfTwoFiringsWithdrawsThatOne() {
    String model =
        """
        process: %s
        events: {Paid: {fields: {sum: integer}}}
        triggers: {large: {when: all Paid() as p, if: p.sum > %d, alert: "Paid {p.sum}"}}
        """;
    stack.rig().deploy(orders.process(), model.formatted(orders.process(), 0));
    stack.send(
        orders.sample("A", "Paid", 0).data("{'sum': 5}"),
        orders.sample("A", "Paid", 1).data("{'sum': 50}"));
    orders.awaitSent();

    stack.rig().deploy(orders.process(), model.formatted(orders.process(), 10));

    assertHeard("alerts: Paid 5", "alerts: Paid 50", "withdrawn: Paid 5");
  }

  @Test
  void anAlertThatComesBackBeforeItsWithdrawalIsSentIsToldOnce() throws SQLException {
    stack.send(orders.sample("A", "Paid", 0), orders.sample("A", "Shipped", 90));
    orders.awaitSent();
    orders.set("next_try = 'infinity'");

    orders.allow(120);
    orders.allow(60);

    orders.set("next_try = now()");
    assertHeard(RAISED);
  }

  @Test
  void anAlertThatComesBackBeforeItWasEverSentIsSent() throws SQLException {
    orders.set("next_try = 'infinity'");
    stack.send(orders.sample("A", "Paid", 0), orders.sample("A", "Shipped", 90));

    orders.allow(120);
    orders.allow(60);

    orders.set("next_try = now()");
    assertHeard(RAISED);
  }

  @Test
  void anAlertThatIsWithdrawnWhileSetAsideIsNotTriedAgain() throws SQLException {
    hook.answer(() -> 503);
    orders.set("failures = 19");
    orders.raise("A");
    Rig.await("giving up", () -> orders.status().path("setAside").asInt() == 1);

    orders.withdraw("A");
    assertThat(orders.status().path("failure").isNull()).isTrue();

    hook.answer(() -> Hook.TAKEN);
    stack.api().post(orders.route() + "/retry");
    assertHeard();
  }

  @Test
  void anAlertThatIsWithdrawnDuringItsDeliveryIsFollowedByItsWithdrawal() {
    withdrawDuringADeliveryThatEndsWith(Hook.TAKEN);
    assertHeard(RAISED, WITHDRAWN);
  }

  @Test
  void aDeliveryWithNoAnswerMayHaveArrivedAndIsWithdrawn() {
    withdrawDuringADeliveryThatEndsWith(Hook.SILENCE);
    assertHeard(RAISED, WITHDRAWN);
  }

  @Test
  void aWebhookThatRefusedAnAlertHearsNothingOfItsWithdrawal() {
    withdrawDuringADeliveryThatEndsWith(503);
    assertHeard();
  }

  private void withdrawDuringADeliveryThatEndsWith(int status) {
    CompletableFuture<Boolean> begun = new CompletableFuture<>();
    CompletableFuture<Integer> answer = new CompletableFuture<>();
    hook.answer(() -> begun.complete(true) ? answer.join() : Hook.TAKEN);
    orders.raise("A");
    Rig.await("the request", begun::isDone);
    orders.withdraw("A");
    answer.complete(status);
  }

  private void assertHeard(String... all) {
    stack.rig().awaitApplied();
    orders.awaitSent();
    assertThat(hook.heard()).containsExactly(all);
  }
}
