package dev.procession.ejb.intake.jms;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class ConsumerWatermarkTest {
  private static final long BACKLOG = 100_000;
  private static final long NOW = 1000;

  private final ConsumerWatermark watermark = new ConsumerWatermark();

  @Test
  void underABacklogItFollowsTheStampsAndPassesABatchOnlyOnceThatIsDurable() {
    assertThat(take(BACKLOG, 1, 10, 30, 20)).containsExactly(10L, 30L, 30L);
    assertThat(watermark.storedUpTo().getEpochSecond()).isEqualTo(10);
    assertThat(store()).isEqualTo(30);
  }

  @Test
  void itReachesThePresentWhenTheBatchIsAllThatTheBrokerHas() {
    take(2, 1, 10, 20);
    assertThat(store()).isEqualTo(NOW);
  }

  @Test
  void gettingNothingFromABacklogProvesNothingAtFirst() {
    take(BACKLOG, 2, 10);
    take(BACKLOG, 2);
    assertThat(store()).isEqualTo(10);
  }

  @Test
  void anIdleConsumerDoesNotHoldTheClockWhileAnotherIsBusyButGoesBackForAnOlderMessage() {
    take(100, 2);
    assertThat(store()).isEqualTo(NOW);
    assertThat(take(100, 2, 10)).containsExactly(10L);
    assertThat(store()).isEqualTo(10);
  }

  @Test
  void whenAConsumerGoesItIsUnknownUntilThatOnesMessagesMustHaveCome() {
    take(BACKLOG, 2, 50);
    take(BACKLOG, 1, 60);
    assertThat(store()).isZero();
    assertThat(take(BACKLOG, 1, 70, 10)).containsExactly(70L, 10L);
    assertThat(store()).isZero();
    take(BACKLOG, 1, 20);
    assertThat(store()).isEqualTo(20);
  }

  @Test
  void aBatchThatIsLostWithTheConnectionIsNotPassed() {
    take(BACKLOG, 1, 10, 20);
    watermark.lost();
    take(BACKLOG, 1);
    assertThat(store()).isEqualTo(10);
  }

  @Test
  void aMessageWithNoStampCountsAsSentWhenTheQueueWasLastEmpty() {
    take(0, 2);
    store();
    assertThat(take(BACKLOG, 1, 0)).containsExactly(NOW);
  }

  /** Each message weighs 1 MiB, and times are in seconds. */
  private List<Long> take(long queued, int consumers, long... stamps) {
    Instant now = Instant.ofEpochSecond(NOW);
    List<Instant> times = Arrays.stream(stamps).mapToObj(Instant::ofEpochSecond).toList();
    ConsumerWatermark.ReceivedBatch received =
        new ConsumerWatermark.ReceivedBatch(times, (long) stamps.length << 20, now, now);
    return watermark.take(received, new QueueCounts(queued, consumers)).stream()
        .map(Instant::getEpochSecond)
        .toList();
  }

  private long store() {
    watermark.stored();
    return watermark.storedUpTo().getEpochSecond();
  }
}
