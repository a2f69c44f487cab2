package dev.procession.ear;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.procession.ear.stack.MailServer;
import dev.procession.ear.stack.SharedServer;
import dev.procession.ear.stack.Stack;
import dev.procession.ear.stack.Subscribed;
import jakarta.mail.Message;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeMessage;
import java.io.IOException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

@SharedServer
class MailIT {
  private final Stack stack;
  private final MailServer server = new MailServer();
  private final Map<String, Object> settings = server.settings();
  private final Subscribed orders;

  MailIT(Stack stack) throws IOException {
    this.stack = stack;
    save();
    orders = new Subscribed(stack, "mail", "Zoë <desk@bücher.example>");
  }

  @AfterEach
  void unsubscribe() throws IOException {
    orders.close();
    server.close();
  }

  @Test
  void aWithdrawalIsMailedAsSuchByItselfAndInADigest() throws Exception {
    mail("A");
    mail("B");
    orders.withdraw("A");
    orders.awaitSent();
    assertThat(server.mails().get(2).getSubject())
        .isEqualTo("Withdrawn: " + orders.process() + ": A is late");

    orders.set("next_try = 'infinity'");
    orders.withdraw("B");
    orders.raise("C");
    orders.set("next_try = now()");
    orders.awaitSent();

    MimeMessage digest = server.mails().get(3);
    assertThat(digest.getSubject()).isEqualTo("1 new alert, 1 withdrawn alert");
    assertThat(digest.getContent().toString())
        .startsWith("C is late")
        .contains("Withdrawn: B is late");
  }

  @Test
  void anAlertsTimeIsInTheZoneOfItsProcess() throws Exception {
    String process = orders.process();
    String model = stack.call(stack.request("/api/processes/" + process + "/model")).body();
    stack.rig().deploy(process, model + "zone: Asia/Kathmandu\n");

    mail("A");

    Instant time =
        Instant.parse(
            stack.api().get("/api/alerts?process=" + process).at("/items/0/time").asText());
    assertThat(server.mails().get(0).getContent().toString())
        .contains(
            DateTimeFormatter.ofPattern("uuuu, HH:mm:ss")
                .format(time.atOffset(ZoneOffset.of("+05:45"))));
  }

  @Test
  void aRefusedRecipientIsShownWithTheServersOwnWords() {
    server.answerRecipientsWith("552 5.2.2 The mailbox is full");

    orders.raise("A");

    assertThat(orders.awaitFailure())
        .isEqualTo("The mail server refused it: 552 5.2.2 The mailbox is full");
  }

  @Test
  void aMailThatWasAcceptedIsNotSentAgainWhenQuitFails() {
    server.resetAtQuit();

    mail("A");

    assertThat(server.mails()).hasSize(1);
  }

  @Test
  void namesAndDomainsAreEncoded() throws Exception {
    settings.put("sender", "\"Müller, 東京\" <procession@example.org>");
    save();

    mail("A");

    MimeMessage mail = server.mails().get(0);
    assertThat(mail.getHeader("From", null) + mail.getHeader("To", null)).isASCII();
    assertThat(((InternetAddress) mail.getFrom()[0]).getPersonal()).isEqualTo("Müller, 東京");
    assertThat(((InternetAddress) mail.getRecipients(Message.RecipientType.TO)[0]).getAddress())
        .isEqualTo("desk@xn--bcher-kva.example");
  }

  @Test
  void anotherHostNeedsThePasswordAgainAndTheStoredOneStays() {
    settings.remove("password");
    settings.put("host", "localhost");

    assertThatThrownBy(this::save).hasMessageContaining("Expected the password for localhost");

    assertThat(stack.api().get("/api/mail").path("host").asText()).isEqualTo("127.0.0.1");
    mail("A");
    assertThat(server.signIns()).containsExactly("relay secret");
  }

  @Test
  void thePasswordStaysForAnotherUserAndGoesWithAWordWhereThereIsNone() {
    settings.remove("password");
    settings.put("user", "renamed");
    assertThat(save().has("warning")).isFalse();
    mail("A");

    settings.remove("user");
    assertThat(save().path("warning").asText()).contains("password is deleted");
    mail("B");

    assertThat(server.signIns()).containsExactly("renamed secret");
  }

  private JsonNode save() {
    return stack.api().put("/api/mail", "application/json", Stack.json(settings));
  }

  private void mail(String instance) {
    orders.raise(instance);
    orders.awaitSent();
  }
}
