package dev.procession.engine.chain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.procession.api.Event;
import dev.procession.api.chain.Message;
import dev.procession.api.chain.Rejected;
import dev.procession.engine.chain.codec.JsonValues;
import dev.procession.engine.chain.codec.MetadataFields;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A message that the host has rejected is mended after its chain's mappers have had it. */
class MendingTest {
  private static final String TIME = "2026-03-02T09:15:00Z";
  private static final String COPIED =
      "{'eventId': 7, 'orderId': 'A-1', 'status': 'Paid', 'at': '%s'}";
  private static final String SHIPPED = "{'order': 17, 'status': 'S', 'at': '02.03.2026 10:15'}";

  @TempDir private Path folder;
  private MappedChains chains;
  private String chain;
  private Rejected stored;

  @BeforeEach
  void start() throws IOException {
    chains = new MappedChains(folder, MappedChains.FILE);
  }

  @Test
  void metadataIsMadeAnewOfAMendedBody() {
    reject("copying", COPIED.formatted("soon"));
    assertThatThrownBy(() -> send(stored.message())).hasMessageContaining("soon");

    assertThat(send(withBody(COPIED.formatted(TIME).replace("A-1", "A-2"))))
        .extracting(Event::id, Event::subject, Event::time)
        .containsExactly("7", "A-2", Instant.parse(TIME));
  }

  @Test
  void metadataThatTheOperatorSetsIsNotMadeAnew() {
    reject("copying", COPIED.formatted("soon"));

    assertThat(send(withField("metadata.time", TIME)).time()).isEqualTo(TIME);
    assertThat(send(withField("metadata.time", "")).time()).isNull();
  }

  @Test
  void aValueThatWasMovedOutOfTheBodyIsShownAndIsMendedInEitherPlace() {
    reject("moving", "{'order': {'no': 17}, 'at': 'soon'}");

    assertThat(MetadataFields.of(stored.message().metadata()))
        .containsEntry("metadata.time", "soon")
        .containsEntry("metadata.subject", "17");
    assertThat(send(withField("metadata.time", TIME)).time()).isEqualTo(TIME);
    assertThat(send(withBody("{'at': '" + TIME + "'}")))
        .extracting(Event::subject, Event::time, Event::data)
        .containsExactly("17", Instant.parse(TIME), "{\"size\":\"unknown\"}");
  }

  @Test
  void whatIsNotMendedStaysAsTheMappersLeftIt() {
    reject(
        "moving", "{'order': {'no': 1}, 'size': 'S', 'late': true, 'by': 'ann', 'courier': 'bo'}");

    Event event = send(stored.message());

    assertThat(event).extracting(Event::type, Event::resource).containsExactly("Late", "bo");
    assertThat(event.data()).contains("small");
  }

  @Test
  void theSendersCorrectedMessageIsMappedAsIfItHadComeSo() {
    String sent = "{'order': {'no': 1}, 'size': 'L', 'card': '4111', 'at': '%s'}";
    reject("moving", sent.formatted("soon"));

    assertThat(send(withBody(sent.formatted(TIME))))
        .extracting(Event::time, Event::data)
        .containsExactly(Instant.parse(TIME), "{\"order\":{},\"size\":\"large\"}");
  }

  @Test
  void anOptionalValueThatIsTakenOutOfTheBodyLeavesTheMetadataToo() {
    reject("moving", "{'order': {'no': 1}, 'by': {'name': 'ann'}}");

    assertThat(send(withBody("{}")).resource()).isNull();
  }

  @Test
  void whatIsComposedOfAMendedValueFollowsIt() {
    reject("translating", SHIPPED);

    assertThat(send(withField("metadata.subject", "18")).id()).isEqualTo("18-S");
  }

  @Test
  void anotherTypeGetsItsOwnRulesAndLosesThoseOfTheFormer() {
    reject("translating", SHIPPED);
    assertThat(remap(withBody(SHIPPED.replace("'S'", "'N'"))).metadata())
        .containsEntry("type", "Placed")
        .doesNotContainKey("ends");
    assertThat(remap(withBody(SHIPPED.replace("'S'", "'T'")))).isNull();
    assertThatThrownBy(() -> remap(withBody(SHIPPED.replace("'S'", "'X'"))))
        .hasMessageContaining("payload.status to be one of");

    reject("translating", SHIPPED.replace("'S'", "'N'"));
    assertThat(remap(withBody(SHIPPED)).metadata()).containsEntry("ends", "true");
  }

  @Test
  void aClassifierLooksAtAMendedBodyAgain() {
    reject("moving", "{'order': {'no': 1}}");

    assertThat(send(withBody("{'late': true, 'courier': 'bo'}")))
        .extracting(Event::type, Event::resource)
        .containsExactly("Late", "bo");
  }

  @Test
  void aRetryFollowsAMapperThatHasBeenCorrected() throws IOException {
    Rejected copied = chains.rejected("copying", COPIED.formatted("02.03.2026 09:15"));
    reject("moving", "{'order': {'no': 1}, 'at': '02.03.2026 09:15'}");
    String parse = "\n          parseTime: {metadata.time: {format: dd.MM.yyyy HH:mm}}\n";
    chains =
        new MappedChains(
            folder, MappedChains.FILE.replaceAll("(metadata.time: payload.at}?)\n", "$1" + parse));

    assertThat(send(stored.message()).time()).isEqualTo(TIME);
    chain = "copying";
    stored = copied;
    assertThat(send(stored.message()).time()).isEqualTo(TIME);
  }

  private void reject(String name, String body) {
    chain = name;
    stored = chains.rejected(name, body);
  }

  private Message withBody(String body) {
    return stored.message().withPayload(JsonValues.read(body.replace('\'', '"')));
  }

  private Message withField(String path, String value) {
    return MetadataFields.changed(stored.message(), Map.of(path, value));
  }

  private Message remap(Message mended) {
    return chains.chain(chain).remap(stored, mended);
  }

  private Event send(Message mended) {
    chains.chain(chain).sendAgain(new Rejected(remap(mended), "", stored.plugin(), false)).join();
    return chains.host.events.remove(0);
  }
}
