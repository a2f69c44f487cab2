package dev.procession.engine.chain.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.procession.api.Event;
import dev.procession.api.chain.Message;
import dev.procession.engine.chain.codec.CodecFixture;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class CbeCodecTest {
  private static final String SHIPPED =
      """
      <CommonBaseEvent globalInstanceId="g-1" creationTime="2026-03-02T09:15:00Z"
          extensionName="OrderShipped">
        <extendedDataElements name="order" type="noValue">
          <children name="number" type="string"><values>A-7</values></children>
          <children name="weights" type="intArray"><values>2</values></children>
        </extendedDataElements>
        <sourceComponentId application="shop" component="warehouse"/>
        <situation categoryName="StopSituation"/>
      </CommonBaseEvent>""";

  private static CodecFixture codecs(String settings) {
    return new CodecFixture(new CbeCodec(CodecFixture.setup(settings)));
  }

  @Test
  void aBpelInstanceIsFoundInItsCorrelationSpheresInBothFormats() throws IOException {
    CodecFixture codecs = codecs("{}").receive(Samples.read("cbe.xml"));

    assertThat(Samples.outline(codecs))
        .containsExactly(
            "ProcessStarted",
            "Review start #_AI:51",
            "Review complete #_AI:51 by clerk-1",
            "ProcessEnded ends");
    assertThat(codecs.events())
        .extracting(Event::process, Event::subject)
        .containsOnly(tuple("Claim", "_PI:40"));
    assertThat(codecs.events()).extracting(Event::id).containsExactly("CE1", "CE2", "CE3", "CE5");
    assertThat(codecs.events().get(2).data()).contains("\"claim\":{\"amount\":\"19.90\"}");
    assertThat(codecs.reasons()).isEmpty();
  }

  @Test
  void theEventsOwnIdIsNeverTakenForTheInstance() {
    assertThat(codecs("{}").receive(SHIPPED).reasons())
        .singleElement()
        .asString()
        .contains("instanceFrom");
  }

  @Test
  void settingsNameTheInstanceAndTheEnd() {
    CodecFixture codecs =
        codecs("{instanceFrom: order.number, endsOn: OrderShipped}").receive(SHIPPED);

    assertThat(codecs.events())
        .extracting(Event::process, Event::subject, Event::type, Event::ends)
        .containsExactly(tuple("shop", "A-7", "OrderShipped", true));
  }

  @Test
  void anotherSendersEventKeepsItsNameAndDataAndEndsNothing() {
    CodecFixture codecs =
        codecs("process: orders").receive(Message.of(SHIPPED).with(Message.GROUP, "A-7"));

    assertThat(Samples.outline(codecs)).containsExactly("OrderShipped");
    assertThat(codecs.events())
        .extracting(Event::process, Event::subject, Event::data)
        .containsExactly(
            tuple("orders", "A-7", "{\"order\":{\"number\":\"A-7\",\"weights\":[2]}}"));
  }
}
