package dev.procession.engine.chain.codec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.procession.api.Event;
import dev.procession.api.chain.Codec;
import dev.procession.api.chain.Message;
import dev.procession.api.chain.Receipt;
import dev.procession.api.chain.Rejected;
import dev.procession.api.chain.Setup;
import java.util.ArrayList;
import java.util.List;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.schema.FailsafeSchema;

/** Codecs in a row, from the host outwards, with what has come out at either end. */
public final class CodecFixture {
  public final List<Message> passed = new ArrayList<>();
  public final List<Rejected> rejected = new ArrayList<>();
  final List<Integer> batches = new ArrayList<>();

  private final List<Codec> codecs;

  public CodecFixture(Codec... row) {
    codecs = List.of(row);
    for (int i = 0; i < row.length; i++) {
      row[i].setHostSide(i == 0 ? batch -> completedFuture(take(batch)) : row[i - 1]);
      row[i].setTransportSide(
          i == row.length - 1 ? batch -> completedFuture(take(batch)) : row[i + 1]);
    }
  }

  /** Settings as the file gives them, in which every scalar is text. */
  public static Setup setup(String yaml) {
    Load load = new Load(LoadSettings.builder().setSchema(new FailsafeSchema()).build());
    return Setup.of(new RuleEntry("settings", load.loadFromString(yaml)).settings().values());
  }

  private Receipt take(List<Message> batch) {
    batches.add(batch.size());
    for (Message message : batch) {
      Rejected notice = Rejected.in(message);
      if (notice == null) {
        passed.add(message);
      } else {
        rejected.add(notice);
      }
    }
    return Receipt.of(batch.size());
  }

  public CodecFixture receive(Object payload) {
    codecs.get(codecs.size() - 1).sendBatchTowardsHost(List.of(messageOf(payload))).join();
    return this;
  }

  CodecFixture send(Object payload) {
    codecs.get(0).sendBatchTowardsTransport(List.of(messageOf(payload))).join();
    return this;
  }

  private static Message messageOf(Object payload) {
    return payload instanceof Message message ? message : Message.of(payload);
  }

  List<Object> payloads() {
    return passed.stream().map(message -> message.payloadAs(Object.class)).toList();
  }

  public List<Event> events() {
    return passed.stream().map(message -> message.payloadAs(Event.class)).toList();
  }

  public List<String> reasons() {
    return rejected.stream().map(Rejected::reason).toList();
  }

  /** The payloads of the rejected messages as text. */
  List<String> kept() {
    return rejected.stream()
        .map(each -> each.message().payloadAs(Object.class))
        .map(payload -> payload instanceof byte[] bytes ? new String(bytes, UTF_8) : "" + payload)
        .toList();
  }
}
