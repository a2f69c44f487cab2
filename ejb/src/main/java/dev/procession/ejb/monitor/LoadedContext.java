package dev.procession.ejb.monitor;

import dev.procession.engine.monitor.Context;
import dev.procession.engine.monitor.Effect;
import dev.procession.engine.monitor.Input;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A context in memory, and how it is stored. A new snapshot is taken only when the journal
 * outweighs the old one, so saving costs the same for each input however large the context grows.
 */
final class LoadedContext {
  /** A snapshot below this size is no dearer than a row of the journal. */
  private static final int SMALL_BYTES = 2048;

  private static final int ROW_BYTES = 200;

  /** Inputs also weigh by the time that they took, so that a replay is never long. */
  private static final int NANOS_A_BYTE = 100;

  final Context context;
  long version;
  long snapshotBytes;
  long journalWeight;
  private InputBatch consumed;

  LoadedContext(Context context) {
    this.context = context;
    consumed = new InputBatch(context.self());
  }

  long id() {
    return context.self().id();
  }

  void handle(InputBatch.TimedInput timed, Input input, Consumer<Effect> effects) {
    long begun = System.nanoTime();
    context.handle(input, timed.time, effects);
    consumed.add(timed);
    journalWeight += timed.size() + (System.nanoTime() - begun) / NANOS_A_BYTE;
  }

  boolean hasConsumed() {
    return !consumed.inputs().isEmpty();
  }

  /** What to store of a work request: a row of the journal or else a new snapshot. */
  static final class Saving {
    final LoadedContext loaded;
    final byte @Nullable [] snapshot;
    final InputBatch journal;

    private Saving(LoadedContext loaded, byte @Nullable [] snapshot, InputBatch journal) {
      this.loaded = loaded;
      this.snapshot = snapshot;
      this.journal = journal;
    }
  }

  Saving save(long transaction) {
    InputBatch journal = consumed;
    consumed = new InputBatch(context.self());
    version = transaction;
    journalWeight += ROW_BYTES;
    if (snapshotBytes >= SMALL_BYTES && journalWeight <= snapshotBytes) {
      return new Saving(this, null, journal);
    }
    byte[] snapshot = context.snapshot();
    snapshotBytes = snapshot.length;
    journalWeight = 0;
    return new Saving(this, snapshot, journal);
  }
}
