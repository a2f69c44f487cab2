package dev.procession.ear;

import static org.assertj.core.api.Assertions.assertThat;

import dev.procession.bench.rig.Rig;
import dev.procession.ear.stack.SharedServer;
import dev.procession.ear.stack.Stack;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The chains that take engines' own formats with no configuration and no model. */
@SharedServer
class ReadyChainIT {
  static String sample(String file) {
    try {
      return Files.readString(Rig.inCheckout("engine/src/test/resources/formats/" + file));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "zeebe, zeebe.jsonl, 9007199254740993",
    "ibm-bpm, ibm-bpm.xml, 412",
    "cbe, cbe.xml, _PI:40"
  })
  void anInstanceCompletesWhenItsEngineSaysSoAndCountsOnce(
      String chain, String file, String id, Stack stack) {
    String process = "ready-" + chain;
    String body = sample(file).replaceAll("(?<=[\">])[Cc]laim(?=[\"<])", process);
    List<HttpResponse<String>> answers =
        List.of(
            stack.post("/api/chains/" + chain + "/messages", body),
            stack.post("/api/chains/" + chain + "/messages", body));
    stack.rig().awaitApplied();

    assertThat(answers).extracting(HttpResponse::statusCode).containsOnly(202);
    assertThat(stack.instance(process, id).path("status").asText()).isEqualTo("completed");
    assertThat(answers.get(0).body())
        .contains(
            "\"accepted\":" + stack.rig().summary(process).path("events") + ",", "\"rejected\":0");
  }

  @Test
  void whatIsNotOfTheFormatIsKeptAsRejected(Stack stack) {
    long before = stack.count("rejected");
    HttpResponse<String> answer = stack.post("/api/chains/cbe/messages", "<CommonBaseEvent");
    assertThat(answer.statusCode()).isEqualTo(202);
    assertThat(stack.count("rejected")).isEqualTo(before + 1);
    assertThat(stack.api().get("/api/rejected").at("/items/0/chain").asText()).isEqualTo("cbe");
  }
}
