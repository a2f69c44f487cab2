package dev.procession.ear.recorder;

import dev.procession.api.chain.Message;
import dev.procession.api.chain.Setup;
import dev.procession.api.chain.Transport;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;

/** Sends the texts under {@code send} while it starts, and records what it is given to deliver. */
public final class RecordingTransport extends Transport {
  private final CountDownLatch ended = new CountDownLatch(1);
  private boolean stumbled;

  public RecordingTransport(Setup setup) {
    super(setup);
    CallLog.step(setup, "new");
  }

  @Override
  public void start() {
    CallLog.step(setup(), "start");
    if (setup().settings().flag("probe", false)) {
      CallLog.add("the server is ready: " + isServerReady());
    }
    setup().settings().texts("send").forEach(this::send);
  }

  private static boolean isServerReady() {
    URI health =
        URI.create("http://127.0.0.1:" + Integer.getInteger("procession.port") + "/health/ready");
    HttpRequest request = HttpRequest.newBuilder(health).timeout(Duration.ofSeconds(1)).build();
    return HttpClient.newHttpClient()
        .sendAsync(request, BodyHandlers.discarding())
        .handle((answer, failure) -> answer != null && answer.statusCode() == 200)
        .join();
  }

  private void send(String text) {
    Message message =
        text.equals("Note") ? new Message(null, Map.of("note", "hello")) : Message.of(text);
    hostSide()
        .sendBatchTowardsHost(List.of(message))
        .whenComplete(
            (receipt, failure) ->
                CallLog.add(
                    setup(),
                    text
                        + (failure != null
                            ? " is not durable"
                            : " is durable: %d taken, %d rejected"
                                .formatted(receipt.taken(), receipt.rejected()))));
  }

  @Override
  public void hostReady() {
    CallLog.step(setup(), "hostReady");
  }

  @Override
  protected void deliver(Message message) throws InterruptedException {
    Object text = message.payloadAs(Map.class).get("text");
    if (text.equals("flaky") && !stumbled) {
      stumbled = true;
      throw new IllegalStateException("a stumble");
    } else if (text.equals("blocking")) {
      CallLog.add(setup(), "blocks");
      ended.await();
      CallLog.add(setup(), "is freed");
      throw new IllegalStateException("ended while it waited");
    }
    CallLog.add(setup(), "delivered " + text + " to " + setup().settings().text("peer", "nobody"));
  }

  @Override
  public void shutdown() {
    CallLog.step(setup(), "shutdown");
    ended.countDown();
    if (setup().settings().has("send")) {
      send("Late");
    }
  }
}
