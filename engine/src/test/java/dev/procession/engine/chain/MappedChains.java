package dev.procession.engine.chain;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.procession.api.chain.Message;
import dev.procession.api.chain.Rejected;
import dev.procession.engine.chain.codec.JsonValues;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The manual's two mapped chains and some relatives, with a host that rejects what reaches it. */
final class MappedChains {
  static final String FILE =
      """
      startChains:
        copying:
          - host: {process: orders}
          - mapperCodec:
              towardsHost:
                copyFrom:
                  metadata.id: payload.eventId
                  metadata.subject: payload.orderId
                  metadata.type: payload.status
                  metadata.time: payload.at
          - jsonCodec
          - httpTransport
        translating:
          - host: {process: orders}
          - mapperCodec:
              towardsHost:
                mapFrom: {metadata.subject: payload.order}
                compose: {metadata.id: "{metadata.subject}-{payload.status}"}
                lookup:
                  metadata.type: {from: payload.status, values: {N: Placed, S: Shipped, T: Test}}
                parseTime:
                  metadata.time: {from: payload.at, format: dd.MM.yyyy HH:mm, zone: Europe/Berlin}
              Shipped: {towardsHost: {set: {metadata.ends: true}}}
              Test: {towardsHost: {drop: true}}
          - jsonCodec
          - httpTransport
        moving:
          - host
          - mapperCodec:
              allowMissing: true
              towardsHost:
                mapFrom: {metadata.subject: payload.order.no, metadata.time: payload.at}
                copyFrom: {metadata.process: payload.kind, metadata.resource: payload.by}
                lookup: {payload.size: {values: {S: small, L: large}, otherwise: unknown}}
                remove: [payload.card]
              Late: {towardsHost: {mapFrom: {metadata.resource: payload.courier}}}
          - classifierCodec: {rules: [Late: [payload.late: true], Noted: ]}
          - jsonCodec
          - httpTransport
        bound: [host: {process: orders}, cloudEventsCodec, httpTransport]
        free: [host, cloudEventsCodec, httpTransport]
      """;

  final MemoryHost host = new MemoryHost();
  private final Chains chains;

  MappedChains(Path folder, String file) throws IOException {
    Files.writeString(folder.resolve("connectivity.yaml"), file);
    chains = new Chains(Connectivity.in(folder, Map.of()), host);
    chains.start();
    chains.initialize();
  }

  Chain chain(String name) {
    return chains.find(name).orElseThrow();
  }

  /**
   * What a codec rejects of a body, or else what the host would, as it is read back once stored.
   */
  Rejected rejected(String chain, String body) {
    HttpTransport http = (HttpTransport) chain(chain).transport().orElseThrow();
    List<Message> arrived = new ArrayList<>();
    host.diverted = arrived;
    http.receive(body.replace('\'', '"').getBytes(UTF_8), Map.of(), Map.of()).join();
    host.diverted = null;
    Message message = arrived.get(0);
    if (Rejected.in(message) != null) {
      return Rejected.in(message);
    }
    Map<String, Object> metadata = JsonValues.readObject(JsonValues.write(message.metadata()));
    return new Rejected(new Message(message.payload(), metadata), "bad", HostSettings.NAME, false);
  }
}
