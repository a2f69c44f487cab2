package dev.procession.engine.event;

import static org.assertj.core.api.Assertions.assertThat;

import dev.procession.api.Event;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ChunkTest {
  private static final Instant RECEIVED = Instant.parse("2026-03-02T09:15:00.000123Z");
  private static final Chunk.Head HEAD = new Chunk.Head("A-1", 100, RECEIVED);
  private static final List<String> TEXTS =
      List.of("", "A-1", "A-1-7", "Å😀", "Å😁", "x".repeat(300));

  private static List<LoggedEvent> reread(List<LoggedEvent> events) {
    List<LoggedEvent> read = new ArrayList<>();
    Chunk.read("orders", HEAD, Chunk.write(HEAD, events), read::add);
    return read;
  }

  @Test
  void anyEventsReadBackAsTheyWere() {
    Random random = new Random(1);
    Supplier<String> text = () -> TEXTS.get(random.nextInt(TEXTS.size()));
    Supplier<String> perhaps = () -> random.nextBoolean() ? null : text.get();
    List<LoggedEvent> events = new ArrayList<>();
    for (long position = 101; events.size() < 2000; position += 1 + random.nextInt(2)) {
      Event.Builder event =
          Event.of(text.get(), text.get(), text.get())
              .process("orders")
              .subject("A-1")
              .time(
                  Instant.ofEpochSecond(
                      random.nextInt() * 20L, random.nextBoolean() ? 0 : random.nextInt(1 << 29)))
              .instanceSeq(random.nextBoolean() ? null : random.nextLong(Long.MAX_VALUE))
              .activity(perhaps.get())
              .lifecycle(perhaps.get())
              .resource(perhaps.get())
              .stepId(perhaps.get())
              .ends(random.nextBoolean())
              .data(perhaps.get());
      Stream.of("7", 7, true, "true")
          .filter(value -> random.nextInt(4) == 0)
          .forEach(value -> event.extension(text.get(), value));
      events.add(new LoggedEvent(position, RECEIVED, event.build()));
    }
    assertThat(reread(events)).isEqualTo(events);
  }

  @Test
  void anEventWithoutATimeHasThatOfItsReceipt() {
    LoggedEvent event = new LoggedEvent(100, RECEIVED, Event.of("shop", "1", "Paid").build());
    assertThat(reread(List.of(event)).get(0).event().time()).isEqualTo(RECEIVED);
  }

  @Test
  void aChunkTakesOneEventOfAnySizeButOnlyALimitedWeightOfMore() {
    LoggedEvent small = new LoggedEvent(100, RECEIVED, Event.of("shop", "1", "Paid").build());
    LoggedEvent large =
        new LoggedEvent(100, RECEIVED, small.event().copy().data("1".repeat(1 << 20)).build());
    assertThat(Chunk.fitting(List.of(large, small))).isOne();
    assertThat(Chunk.fitting(Collections.nCopies(10_000, small))).isEqualTo(512);
  }
}
