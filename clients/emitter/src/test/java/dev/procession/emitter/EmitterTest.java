package dev.procession.emitter;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.procession.api.Event;
import jakarta.jms.JMSException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class EmitterTest {
  private static final Duration TIMEOUT = Duration.ofMinutes(1);

  /** Stores each message, then answers when it is allowed to. */
  private static final class Broker implements QueueLink {
    final List<String> messages = new CopyOnWriteArrayList<>();
    final Semaphore arrivals = new Semaphore(0);
    final Semaphore answers = new Semaphore(0);
    final AtomicInteger answersToLose = new AtomicInteger();
    final AtomicInteger disconnections = new AtomicInteger();

    @Override
    public void send(String message) throws JMSException {
      messages.add(message);
      arrivals.release();
      answers.acquireUninterruptibly();
      if (answersToLose.getAndDecrement() > 0) {
        throw new JMSException("connection lost");
      }
    }

    @Override
    public void disconnect() {
      disconnections.incrementAndGet();
    }

    void answerAll() {
      answers.release(1_000_000);
    }

    List<String> ids() throws JsonProcessingException {
      List<String> ids = new ArrayList<>();
      for (String message : messages) {
        ids.addAll(new ObjectMapper().readTree(message).findValuesAsText("id"));
      }
      return ids;
    }
  }

  private final Broker broker = new Broker();

  @Test
  void whatArrivesDuringASendLeavesInBatchesAndInOrder() throws Exception {
    try (Emitter emitter = new Emitter(broker, EmitterSettings.DEFAULT)) {
      emitter.emit(event(0));
      broker.arrivals.acquire();
      int last = 2 * EventBuffer.BATCH_EVENTS;
      IntStream.rangeClosed(1, last).forEach(number -> emitter.emit(event(number)));
      broker.answerAll();

      assertThat(emitter.flush(TIMEOUT)).isTrue();
      assertThat(broker.messages).hasSize(3);
      assertThat(broker.ids())
          .isEqualTo(IntStream.rangeClosed(0, last).mapToObj(n -> "e-" + n).toList());
    }
  }

  @Test
  void anEventLargerThanABatchLeavesAlone() throws Exception {
    String large = '"' + "x".repeat(EventBuffer.BATCH_BYTES) + '"';
    broker.answerAll();
    try (Emitter emitter = new Emitter(broker, EmitterSettings.DEFAULT)) {
      emitter.emit(event(1).copy().data(large).build());
      emitter.emit(event(2));
    }

    assertThat(broker.messages).hasSize(2);
  }

  @Test
  void aBatchWhoseAnswerIsLostIsSentAgainUnchangedOnANewConnection() {
    broker.answersToLose.set(1);
    broker.answerAll();
    try (Emitter emitter = new Emitter(broker, EmitterSettings.DEFAULT)) {
      emitter.emit(event(1).copy().time(null).build());

      assertThat(emitter.flush(TIMEOUT)).isTrue();
      assertThat(broker.messages).hasSize(2).containsOnly(broker.messages.get(0));
      assertThat(broker.messages.get(0)).contains("\"time\"");
      assertThat(broker.disconnections).hasValue(1);
      assertThat(emitter.counts()).isEqualTo(new Counts(1, 0, 0));
    }
  }

  @Test
  void aFullBufferDropsTheNewestAndTakesEventsAgainOnceThereIsRoom() throws Exception {
    long two = 2L * EventJson.write(event(1)).length;
    try (Emitter emitter = new Emitter(broker, EmitterSettings.DEFAULT.withBufferBytes(two))) {
      assertThat(Stream.of(1, 2, 3).map(number -> emitter.emit(event(number))))
          .containsExactly(true, true, false);
      assertThat(emitter.flush(Duration.ZERO)).isFalse();
      assertThat(emitter.counts()).isEqualTo(new Counts(0, 2, 1));

      broker.answerAll();
      emitter.flush(TIMEOUT);
      emitter.emit(event(4));
    }
    assertThat(broker.ids()).containsExactly("e-1", "e-2", "e-4");
  }

  @Test
  void closingSendsWhatWaitsAndDisconnects() {
    broker.answerAll();
    Emitter emitter = new Emitter(broker, EmitterSettings.DEFAULT);
    emitter.emit(event(1));
    emitter.close();

    assertThat(emitter.emit(event(2))).isFalse();
    assertThat(emitter.counts()).isEqualTo(new Counts(1, 0, 1));
    assertThat(broker.disconnections).hasValue(1);
  }

  @Test
  void closingGivesUpOnABrokerThatHangs() throws Exception {
    Emitter emitter = new Emitter(broker, EmitterSettings.DEFAULT.withCloseTimeout(Duration.ZERO));
    emitter.emit(event(1));
    broker.arrivals.acquire();
    emitter.close();

    assertThat(emitter.counts()).isEqualTo(new Counts(0, 0, 1));
    assertThat(emitter.flush(TIMEOUT)).isFalse();
    broker.answerAll();
  }

  @Test
  void manyThreadsLoseAndDoubleNothing() throws Exception {
    broker.answerAll();
    try (Emitter emitter = new Emitter(broker, EmitterSettings.DEFAULT)) {
      IntStream.range(0, 5_000).parallel().forEach(number -> emitter.emit(event(number)));
    }

    assertThat(new HashSet<>(broker.ids())).hasSize(5_000).hasSameSizeAs(broker.ids());
  }

  static Event event(int number) {
    return Event.of("shop", "e-" + number, "Sold").subject("A-1").time(Instant.EPOCH).build();
  }
}
