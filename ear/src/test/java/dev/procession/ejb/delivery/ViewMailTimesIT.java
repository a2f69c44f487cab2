package dev.procession.ejb.delivery;

import static org.assertj.core.api.Assertions.assertThat;

import dev.procession.ear.stack.MailServer;
import dev.procession.ejb.delivery.mail.Mail;
import dev.procession.ejb.delivery.mail.MailSettings;
import dev.procession.ejb.delivery.view.MailSchedule;
import dev.procession.ejb.delivery.view.SavedView;
import dev.procession.ejb.delivery.view.SavedViews;
import dev.procession.ejb.delivery.view.ViewContent;
import dev.procession.ejb.delivery.view.ViewMailDeliverer;
import dev.procession.ejb.delivery.view.ViewMailWriter;
import dev.procession.ejb.delivery.view.ViewMails;
import dev.procession.ejb.delivery.view.ViewPart;
import dev.procession.ejb.node.Nodes;
import dev.procession.ejb.store.Database;
import dev.procession.ejb.store.Precondition;
import dev.procession.ejb.store.UnavailableException;
import dev.procession.ejb.user.User;
import dev.procession.ejb.work.ManualNode;
import java.io.IOException;
import java.time.Duration;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** When a view's mail goes out, and how often. The clock begins on a Monday at 9:00. */
@ExtendWith(ManualNode.Extension.class)
class ViewMailTimesIT {
  private static final MailSchedule AT_TEN =
      new MailSchedule(MailSchedule.Frequency.DAILY, 0, LocalTime.of(10, 0), ZoneOffset.UTC);

  private final MailServer server = new MailServer();
  private final ManualNode node;
  private final ManualNode other;
  private final User ann;
  private final SavedView view;
  private final List<ViewMailWriter.Job> jobs = new CopyOnWriteArrayList<>();
  private volatile Runnable whileComputing = () -> {};

  ViewMailTimesIT(ManualNode node) throws Exception {
    this.node = node;
    other = node.another();
    node.get(Nodes.class).join("first");
    node.deploy("");
    change("INSERT INTO user_account VALUES ('ann', 'viewer', NULL, '', '', 1)");
    ann = node.get(Database.class).call(sql -> sql.find(User.class, "ann")).orElseThrow();
    ViewContent content = new ViewContent("Daily", false, "", List.of(ViewPart.of("list:")));
    view = node.get(SavedViews.class).add(node.shown().processId(), ann, content);
    node.get(ViewMails.class).set(view, ann, "ann@example.org", AT_TEN, Precondition.NONE);
  }

  @AfterEach
  void stopMailServer() throws IOException {
    server.close();
  }

  @Test
  void twoNodesThatLookAtOnceSendOneMailADay() throws Exception {
    setMailServer();
    work(node);
    assertThat(server.mails()).isEmpty();

    for (int day = 1; day <= 10; day++) {
      node.clock().turn(Duration.ofHours(1));
      Stream.of(node, other, node, other)
          .map(
              each ->
                  CompletableFuture.runAsync(
                      each.get(ViewMails.class)::step, task -> new Thread(task).start()))
          .toList()
          .forEach(CompletableFuture::join);
      work(node);
      work(other);
      node.clock().turn(Duration.ofHours(23));

      assertThat(server.mails()).hasSize(day);
    }
  }

  @Test
  void aServerThatWasDownForAWeekSendsOneMailAndGoesOnAtTheUsualTime() throws Exception {
    setMailServer();
    node.clock().turn(Duration.ofDays(7).plusHours(5));

    work(other);
    work(other);

    assertThat(server.mails()).hasSize(1);
    assertThat(mail().next()).isEqualTo("2026-03-10T10:00:00Z");
  }

  @Test
  void aLeaderThatLosesTheLeadWhileItComputesLeavesTheMailToTheNext() throws Exception {
    setMailServer();
    node.clock().turn(Duration.ofHours(1));
    whileComputing = () -> change("UPDATE leader SET node = 'another'");
    work(node);
    assertThat(server.mails()).isEmpty();

    whileComputing = () -> {};
    other.get(Nodes.class).join("second");
    work(other);
    work(node);

    assertThat(jobs).hasSize(2);
    assertThat(server.mails()).hasSize(1);
    assertThat(server.mails().get(0).getMessageID())
        .isEqualTo("<" + jobs.get(0).id() + "@example.org>");
  }

  @Test
  void daysWithoutAMailServerEndInOneMail() throws Exception {
    for (int hour = 0; hour < 48; hour++) {
      node.clock().turn(Duration.ofHours(1));
      work(node);
    }
    assertThat(mail().failure()).isEqualTo("No admin has set a mail server yet");
    assertThat(mail().waiting()).as("It is given up on").isFalse();

    setMailServer();
    work(node);

    assertThat(server.mails()).hasSize(1);
    assertThat(mail().failure()).isNull();
  }

  @Test
  void aReceiverWhoLosesTheProcessWhileItIsComputedGetsNothingUntilTheNextTimeWithIt()
      throws Exception {
    setMailServer();
    node.clock().turn(Duration.ofHours(1));
    whileComputing = () -> change("UPDATE user_account SET processes = '{other}'");
    work(node);
    work(node);

    whileComputing = () -> {};
    change("UPDATE user_account SET processes = NULL");
    work(node);
    assertThat(server.mails()).isEmpty();
    assertThat(mail().delivered()).isNull();

    node.clock().turn(Duration.ofDays(1));
    work(node);
    assertThat(server.mails()).hasSize(1);
  }

  @Test
  void aMailThatIsStoppedWhileItIsComputedIsNotSent() throws Exception {
    setMailServer();
    node.clock().turn(Duration.ofHours(1));
    whileComputing = () -> node.get(ViewMails.class).stop(view, ann, Precondition.NONE);

    work(node);

    assertThat(jobs).hasSize(1);
    assertThat(server.mails()).isEmpty();
  }

  @Test
  void aScheduledMailWaitsForTheFiguresButForABacklogOnlyAWhile() throws Exception {
    setMailServer();
    node.clock().turn(Duration.ofHours(1));
    whileComputing =
        () -> {
          throw new UnavailableException("The figures are not ready", null);
        };
    work(node);
    assertThat(mail().failure()).isEqualTo("The figures are not ready");

    whileComputing = () -> {};
    node.clock().turn(Duration.ofMinutes(15));
    work(node);

    assertThat(jobs).map(ViewMailWriter.Job::patient).containsExactly(true, false);
    assertThat(server.mails()).hasSize(1);
  }

  @Test
  void askingTwiceForOneNowSendsOneAndLeavesTheSchedule() throws Exception {
    setMailServer();

    node.get(ViewMails.class).sendNow(view, ann, Precondition.NONE);
    other.get(ViewMails.class).sendNow(view, ann, Precondition.NONE);
    work(node);

    assertThat(server.mails()).hasSize(1);
    assertThat(mail().next()).isEqualTo("2026-03-02T10:00:00Z");
  }

  /** Takes a step of a node's schedule and of its outbox, and waits for the deliveries. */
  private void work(ManualNode at) throws InterruptedException {
    ViewMailDeliverer deliverer = at.get(ViewMailDeliverer.class);
    deliverer.writeWith(
        job -> {
          jobs.add(job);
          whileComputing.run();
          return new Mail("Daily", "Figures", null, List.of(), job.id(), null);
        });
    at.get(ViewMails.class).step();
    List<Thread> deliveries = new ArrayList<>();
    new OutboxRelay(at.get(Database.class), at.get(Nodes.class), List.of(deliverer))
        .step(
            task -> {
              Thread thread = new Thread(task);
              deliveries.add(thread);
              return thread;
            });
    for (Thread delivery : deliveries) {
      delivery.join();
    }
  }

  private ViewMails.ViewMail mail() {
    return node.get(ViewMails.class).of(ann).get(view.id());
  }

  private void setMailServer() {
    int port = (Integer) server.settings().get("port");
    node.get(MailSettings.class)
        .save(
            new MailSettings.Smtp("127.0.0.1", port, "none", null, null, "p@example.org", ""),
            Precondition.NONE);
  }

  private void change(String statement) {
    node.get(Database.class).run(sql -> sql.update(statement));
  }
}
