package dev.procession.engine.chain.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.procession.api.chain.Message;
import java.math.BigDecimal;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ClassifierCodecTest {
  @Test
  void theFirstRuleThatIsMetGivesTheType() {
    String rules =
        """
        rules:
          - Refunded:
              - payload.code: 7
              - payload.refund: ""
          - Shipped:
              - regex:payload.state: (?i)ship.*
          - Other: ""
        """;
    CodecFixture codecs = new CodecFixture(new ClassifierCodec(CodecFixture.setup(rules)));

    codecs.receive(Map.of("code", new BigDecimal("7.0"), "refund", Map.of(), "state", "ship"));
    codecs.receive(Map.of("code", 7, "state", "SHIPPED")).receive(Map.of("state", "unshipped"));

    assertThat(codecs.passed)
        .extracting(it -> it.text("type"))
        .containsExactly("Refunded", "Shipped", "Other");
  }

  @Test
  void aMessageThatMeetsNoRulePassesUnchanged() {
    CodecFixture codecs =
        new CodecFixture(new ClassifierCodec(CodecFixture.setup("rules: [{A: {payload.a: 1}}]")));

    assertThat(codecs.receive("text").passed).containsExactly(Message.of("text"));
  }

  @Test
  void aRuleThatCanNeverBeReachedIsRefused() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new ClassifierCodec(CodecFixture.setup("rules: [{A: []}, {B: []}]")))
        .withMessageContaining("'A' to be the last rule");
  }

  @Test
  void anEmptyConditionIsRefusedAndNotIgnored() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new ClassifierCodec(CodecFixture.setup("rules: [{A: [{}]}]")))
        .withMessageStartingWith("Expected a value for each item under 'A'");
  }
}
