package dev.procession.engine.chain;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.procession.api.Event;
import dev.procession.api.chain.Codec;
import dev.procession.api.chain.Message;
import dev.procession.api.chain.Output;
import dev.procession.api.chain.Receipt;
import dev.procession.api.chain.Setup;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ChainsTest {
  private static final String FILE =
      """
      startChains:
        shop:
          - host: {process: orders, type: Noted}
          - mapperCodec:
              allowMissing: true
              towardsHost: {copyFrom: {metadata.subject: payload.order, metadata.time: payload.at}}
          - jsonCodec
          - httpTransport
        bare: [host, httpTransport]
      """;

  private final MemoryHost host = new MemoryHost();
  private Chains chains;

  @BeforeEach
  void start(@TempDir Path folder) throws IOException {
    Files.writeString(folder.resolve("connectivity.yaml"), FILE);
    chains = new Chains(Connectivity.in(folder, Map.of()), host);
    chains.start();
  }

  private CompletableFuture<Receipt> post(String chain, String body, String... header) {
    HttpTransport http = (HttpTransport) chains.find(chain).orElseThrow().transport().orElseThrow();
    Map<String, String> headers = header.length == 0 ? Map.of() : Map.of(header[0], header[1]);
    return http.receive(body.replace('\'', '"').getBytes(UTF_8), headers, Map.of());
  }

  @Test
  void flatJsonBecomesEventsWithExactKeys() {
    chains.initialize();
    post("shop", "{'order': 9007199254740993, 'at': '2026-03-02T09:15:00Z', 'price': 19.90}");
    assertThat(host.events)
        .singleElement()
        .extracting(Event::process, Event::source, Event::type, Event::subject, Event::time)
        .containsExactly(
            "orders", "shop", "Noted", "9007199254740993", Instant.parse("2026-03-02T09:15:00Z"));
    assertThat(host.events.get(0).data()).contains("\"price\":19.90");
  }

  @Test
  void aTimeMayHaveAnySpellingThatNamesItsZoneAndNanIsAbsent() {
    chains.initialize();
    for (String time :
        List.of("'2026-03-02T10:15:00+0100'", "'2026-03-02 09:15 UTC'", "1772442900000")) {
      post("shop", "{'order': 1, 'price': NaN, 'at': " + time + "}");
    }
    assertThat(host.events)
        .extracting(Event::time)
        .hasSize(3)
        .containsOnly(Instant.parse("2026-03-02T09:15:00Z"));
    assertThat(host.events.get(0).data()).contains("\"price\":null");
    assertThatThrownBy(post("shop", "{'order': 1, 'at': '2026-03-02 09:15'}")::join)
        .hasMessageContaining("parseTime");
  }

  @Test
  void aMessageThatComesAgainHasTheSameIdsOnlyWhereThatCanBeTold() {
    chains.initialize();
    String timed = "{'order': 1, 'at': '2026-03-02T09:15:00Z'}";
    for (int i = 0; i < 2; i++) {
      post("shop", "[" + timed + "," + timed + "]");
      post("shop", "{'order': 1}", "idempotency-key", "k");
      post("shop", "{'order': 1}");
    }
    List<String> ids = host.events.stream().map(Event::id).toList();
    assertThat(ids.subList(4, 7)).isEqualTo(ids.subList(0, 3));
    assertThat(Set.copyOf(ids)).hasSize(5);
  }

  @Test
  void whatIsQueuedSurvivesAnOutageAndIsNotOvertaken() {
    CompletableFuture<Receipt> first = post("shop", "{'order': 1}");
    assertThat(chains.find("shop").orElseThrow().waitingSince()).isNotNull();
    chains.initialize();
    post("shop", "{'order': 2}");
    assertThat(first).isNotDone();

    host.outages = 1;
    host.threads.forEach(Runnable::run);
    post("shop", "{'order': 3}");

    assertThat(first).isCompletedWithValue(Receipt.of(1));
    assertThat(host.events).extracting(Event::subject).containsExactly("1", "2", "3");
    assertThat(chains.find("shop").orElseThrow().waitingSince()).isNull();
  }

  @Test
  void aBatchThatCannotBeStoredFailsAndNothingOvertakesItsFirstPart() {
    chains.initialize();
    host.outages = 1;
    assertThat(post("shop", "{'order': 1}\n".repeat(25_000))).isCompletedExceptionally();
    assertThat(host.events).isEmpty();
  }

  @Test
  void shutdownFailsWhatIsQueuedAndWhatComesLater() {
    CompletableFuture<Receipt> queued = post("shop", "{'order': 1}");
    chains.shutDown();
    assertThat(List.of(queued, post("shop", "{'order': 2}")))
        .allMatch(CompletableFuture::isCompletedExceptionally);
    assertThat(host.events).isEmpty();
  }

  @Test
  void aRejectedMessageKeepsNoCredentials() {
    chains.initialize();
    post("shop", "oops", "x-api-key", "Basic c2VjcmV0");
    assertThat(host.rejected)
        .singleElement()
        .asString()
        .contains("jsonCodec")
        .doesNotContain("c2VjcmV0");
  }

  @Test
  void theOutputsOfACodecThatSplitsAMessageAreNoDuplicatesOfEachOther() {
    Codec splitter =
        new Codec(Setup.of(Map.of())) {
          @Override
          protected void towardsHost(Message message, Output out) {
            List.of(1, 2, 3)
                .forEach(n -> out.accept(message.withPayload(Map.of("n", n)).with("subject", "A")));
          }
        };
    splitter.setHostSide(
        batch -> completedFuture(host.store(chains.find("shop").orElseThrow(), batch)));
    List<Message> twice = Collections.nCopies(2, Message.of("rows").with(Message.ORIGIN, "ID:1"));

    splitter.sendBatchTowardsHost(twice).join();

    assertThat(host.events).hasSize(6);
    assertThat(host.events.stream().map(Event::id).distinct()).hasSize(3);
  }

  @Test
  void aChainWithoutACodecSaysSo() {
    chains.initialize();
    assertThatThrownBy(post("bare", "{}")::join).hasMessageContaining("may lack a codec");
  }

  @Test
  void aDynamicChainCannotTakeTheIdOfAStaticOneOrDestroyIt() {
    assertThatThrownBy(() -> chains.create("shop", "any", Map.of()))
        .hasMessageContaining("no other chain has");
    assertThat(chains.remove("shop")).isFalse();
  }
}
