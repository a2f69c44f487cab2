package dev.procession.ear.recorder;

import dev.procession.api.CustomListener;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;

/** Records each call with what its object has been through. Its arguments make it fail or wait. */
public final class RecordingListener implements CustomListener {
  private final Set<Thread> threads = new HashSet<>(Set.of(Thread.currentThread()));
  private List<String> args;
  private String statement;
  private int updates;

  public RecordingListener() {
    CallLog.add("listener new");
  }

  @Override
  public void setArgs(String[] given, String statementName) {
    threads.add(Thread.currentThread());
    args = List.of(given);
    statement = statementName;
  }

  @Override
  @SuppressWarnings("rawtypes") // As listeners that were written for other engines have it.
  public void update(Map[] newEvents) {
    threads.add(Thread.currentThread());
    CallLog.add(
        "%s %s got %s in update %d on %d thread"
            .formatted(statement, args, List.of(newEvents), ++updates, threads.size()));
    if (List.of(newEvents).toString().contains("explosive")) {
      throw new IllegalStateException("an explosion");
    }
    while (args.contains("slow")
        && !Files.exists(Path.of(System.getProperty("procession.data"), "go-on"))) {
      LockSupport.parkNanos(20_000_000);
    }
  }
}
