package dev.procession.cli.server;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.List;
import java.util.function.Predicate;

/** Finds and ends processes, also those that are not children of this one. */
public final class OsProcesses {
  private static final Duration POLL = Duration.ofMillis(50);
  private static final Duration AFTER_KILL = Duration.ofSeconds(30);

  private OsProcesses() {}

  /** Unlike {@link ProcessHandle#isAlive}, false for a zombie, which nothing may ever reap. */
  public static boolean runs(ProcessHandle process) {
    return process.isAlive() && process.info().command().isPresent();
  }

  /** Waits for a process to end, and tells whether it did. */
  public static boolean awaitEnd(ProcessHandle process, Duration timeout) {
    long start = System.nanoTime();
    while (runs(process)) {
      if (System.nanoTime() - start > timeout.toNanos()) {
        return false;
      }
      Uninterruptibles.sleepUninterruptibly(POLL);
    }
    return true;
  }

  static List<ProcessHandle> matching(Predicate<ProcessHandle.Info> test) {
    return ProcessHandle.allProcesses().filter(process -> test.test(process.info())).toList();
  }

  /** Sends all of them signal 9, and waits for their end. */
  public static void kill(List<ProcessHandle> processes) {
    processes.forEach(ProcessHandle::destroyForcibly);
    processes.forEach(process -> awaitEnd(process, AFTER_KILL));
  }
}
