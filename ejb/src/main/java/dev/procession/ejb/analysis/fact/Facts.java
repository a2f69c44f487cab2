package dev.procession.ejb.analysis.fact;

import com.google.common.util.concurrent.Striped;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.procession.ejb.catalog.Generation;
import dev.procession.ejb.store.Database;
import dev.procession.ejb.store.ReadRequest;
import dev.procession.ejb.store.UnavailableException;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * This node's facts. A reader first brings them up to date, and {@link FactUpkeep} does so ahead of
 * readers. A file that is lost or damaged is made anew. Any thread may call it.
 */
@Singleton
public class Facts {
  private static final System.Logger LOG = System.getLogger(Facts.class.getName());

  /** Each may hold a large answer. A query uses all cores, so more would not be faster. */
  private static final int READERS = 3;

  /** One process with many viewers leaves a place to the others. */
  private static final int READERS_OF_A_PROCESS = READERS - 1;

  private static final Duration LONGEST_QUEUE = Duration.ofSeconds(30);

  private final Database database;
  private final Path folder;
  private final Semaphore readers = new Semaphore(READERS, true);

  private final Striped<Semaphore> readersOfProcess = Striped.semaphore(1024, READERS_OF_A_PROCESS);

  /** Taken for one page at a time, so that processes take turns. */
  private final Lock writer = new ReentrantLock(true);

  /** Whoever uses the file shares it. Closing the file takes it alone. */
  private final ReadWriteLock use = new ReentrantReadWriteLock();

  private @Nullable FactFile file;

  /**
   * How long a reader waits for the changes that were committed before it.
   *
   * @param takesOlder whether it then makes do with older facts, unless something must be removed
   *     from them
   */
  public record Wait(Duration longest, boolean takesOlder) {
    public static final Wait FOR_ALL = new Wait(Duration.ofSeconds(50), false);
  }

  @Inject
  Facts(Database database, FactFolder folder) {
    this.database = database;
    this.folder = folder.path();
  }

  static String schemaOf(int generation) {
    return "g" + generation;
  }

  /**
   * Reads a generation's facts at one moment. The reading is repeated if the file turns out to be
   * damaged.
   *
   * @param forecasts those to renew first, if the reading needs any
   * @throws FactsLoadingException if they have not caught up in time. The work so far is kept.
   */
  public <T> T read(
      Generation generation,
      Wait wait,
      @Nullable ForecastColumns forecasts,
      Function<FactSnapshot, T> reading) {
    generation
        .faultSentence()
        .ifPresent(
            sentence -> {
              throw new UnavailableException(sentence, null);
            });
    String schema = schemaOf(generation.id());
    return withFile(
        open -> {
          FactCopy copy = open.copy(schema);
          boolean current = catchUp(copy, generation, wait.longest());
          if (!current && !(wait.takesOlder() && hasNothingToRemove(copy, generation))) {
            throw new FactsLoadingException();
          }
          Supplier<T> answer =
              () -> {
                try (FactSession session =
                    forecasts == null
                        ? open.begin(schema)
                        : beginRenewed(open, schema, forecasts, wait.longest())) {
                  return reading.apply(
                      new FactSnapshot(session, open.answers(), current, forecasts != null));
                }
              };
          return inTurn(
              readersOfProcess.get(generation.processId()), () -> inTurn(readers, answer));
        });
  }

  /** Begins a transaction in which every running instance has its forecast. */
  private FactSession beginRenewed(
      FactFile open, String schema, ForecastColumns forecasts, Duration longest) {
    long begun = System.nanoTime();
    FactSession ready = beginIfRenewed(open, schema, forecasts);
    while (ready == null) {
      Duration left = longest.minusNanos(System.nanoTime() - begun);
      if (left.isNegative() || !Uninterruptibles.tryLockUninterruptibly(writer, left)) {
        throw new FactsLoadingException();
      }
      // Under the lock, no changed instance can come between the last page and the reading.
      try (FactSession session = open.begin(schema)) {
        ready = forecasts.renewSome(session) ? beginIfRenewed(open, schema, forecasts) : null;
      } finally {
        writer.unlock();
      }
    }
    return ready;
  }

  private static @Nullable FactSession beginIfRenewed(
      FactFile open, String schema, ForecastColumns forecasts) {
    FactSession session = open.begin(schema);
    boolean renewed = false;
    try {
      renewed = forecasts.areCurrent(session);
      return renewed ? session : null;
    } finally {
      if (!renewed) {
        session.close();
      }
    }
  }

  private static <T> T inTurn(Semaphore places, Supplier<T> work) {
    if (!ReadRequest.acquire(places, LONGEST_QUEUE)) {
      throw new UnavailableException("The server is busy with other questions", null);
    }
    try {
      return work.get();
    } finally {
      places.release();
    }
  }

  private boolean hasNothingToRemove(FactCopy copy, Generation generation) {
    ChangeList.Cursor reached = copy.reached();
    return reached != null
        && database.snapshot(
            sql -> {
              ChangeList list = new ChangeList(sql, generation.id());
              return list.holds(reached) && !list.hasRemovalAfter(reached);
            });
  }

  /** Works for about so long, and returns whether the copy has all that was committed before. */
  boolean catchUp(FactCopy copy, Generation generation, Duration longest) {
    long begun = System.nanoTime();
    ChangeList.Cursor end = database.call(sql -> new ChangeList(sql, generation.id()).end());
    while (!end.equals(copy.reached())) {
      Duration left = longest.minusNanos(System.nanoTime() - begun);
      if (left.isNegative() || !Uninterruptibles.tryLockUninterruptibly(writer, left)) {
        return false;
      }
      try {
        if (database.snapshot(sql -> copy.step(sql, generation, end))) {
          break;
        }
      } finally {
        writer.unlock();
      }
    }
    return true;
  }

  void drop(FactFile open, String schema) {
    writer.lock();
    try {
      open.drop(schema);
    } finally {
      writer.unlock();
    }
  }

  /** Whether there is a file, so that a server with no process need not load DuckDB. */
  boolean exist() {
    return Files.exists(folder);
  }

  <T> T withFile(Function<FactFile, T> work) {
    for (boolean first = true; ; first = false) {
      FactFile open = null;
      try {
        use.readLock().lock();
        try {
          open = open();
          return work.apply(open);
        } finally {
          use.readLock().unlock();
        }
      } catch (DamagedFactsException e) {
        LOG.log(
            System.Logger.Level.WARNING,
            "The facts are loaded anew, since their file has failed: " + e.getMessage());
        discard(open);
        if (!first) {
          throw new UnavailableException(
              "The facts in " + folder + " cannot be written: " + e.getMessage(), e);
        }
      }
    }
  }

  private synchronized FactFile open() {
    if (file == null) {
      file = FactFile.open(folder);
    }
    return file;
  }

  /** Deletes the file, unless another thread has replaced it since it failed. */
  private void discard(@Nullable FactFile failed) {
    alone(
        () -> {
          if (Objects.equals(file, failed)) {
            closeFile();
            FactFile.delete(folder);
          }
        });
  }

  /** Closes the file, once those who use it have finished. The next use opens it again. */
  public void close() {
    alone(this::closeFile);
  }

  private void closeFile() {
    FactFile closing = file;
    file = null;
    try {
      if (closing != null) {
        closing.close();
      }
    } catch (DamagedFactsException e) {
      LOG.log(
          System.Logger.Level.WARNING,
          "The file of facts did not close cleanly: " + e.getMessage());
    }
  }

  private void alone(Runnable work) {
    use.writeLock().lock();
    try {
      work.run();
    } finally {
      use.writeLock().unlock();
    }
  }
}
