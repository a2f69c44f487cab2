package com.example;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import dev.procession.api.chain.Message;
import dev.procession.api.chain.Receipt;
import dev.procession.api.chain.Rejected;
import dev.procession.api.chain.Setup;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class MachineCodecTest {
  private final MachineCodec codec = new MachineCodec(Setup.of(Map.of()));
  private final List<Message> atHost = new ArrayList<>();
  private final List<Message> atTransport = new ArrayList<>();

  @BeforeEach
  void connect() {
    codec.setHostSide(batch -> take(batch, atHost));
    codec.setTransportSide(batch -> take(batch, atTransport));
  }

  private static CompletableFuture<Receipt> take(List<Message> batch, List<Message> into) {
    into.addAll(batch);
    return completedFuture(Receipt.of(batch.size()));
  }

  @Test
  void aReportBecomesAnEventOfItsMachine() {
    codec.sendBatchTowardsHost(List.of(Message.of("7;2026-03-02T09:00:00Z;press;Stopped;a;b")));
    assertThat(atHost)
        .containsExactly(
            new Message(
                Map.of("machine", "press", "reason", "a;b"),
                Map.of(
                    "id",
                    "7",
                    "time",
                    "2026-03-02T09:00:00Z",
                    "subject",
                    "press",
                    "type",
                    "Stopped")));
  }

  @Test
  void aBadLineIsRejectedWithItsReason() {
    codec.sendBatchTowardsHost(List.of(Message.of("7;press"), Message.of("7;noon;press;Stopped;")));
    assertThat(atHost)
        .extracting(notice -> Rejected.in(notice).reason())
        .containsExactly(
            "Expected id;time;machine;type;reason, but found a field missing",
            "Expected a time such as 2026-03-02T09:00:00Z, but found 'noon'");
  }

  @Test
  void aCommandIsOneLineWhateverItsFieldsHold() {
    codec.sendBatchTowardsTransport(
        List.of(
            new Message(
                Map.of("machine", "press", "reason", "a;b\nc"),
                Map.of("id", "1", "type", "Hold"))));
    assertThat(atTransport).extracting(Message::payload).containsExactly("1;Hold;press;a b c");
  }
}
