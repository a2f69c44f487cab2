package dev.procession.engine.chain.folder;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Comparators;
import com.google.common.hash.Funnels;
import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import dev.procession.api.chain.Message;
import dev.procession.api.chain.Settings;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.function.BiFunction;
import org.apache.commons.io.function.IOFunction;

/** Makes messages of a file, and hands them to the host a batch at a time. For one thread. */
final class FileSender {
  static final int MAX_BYTES = 64 << 20;
  static final int BATCH_LINES = 1000;
  static final int BATCH_BYTES = 1 << 20;

  private final String folder;
  private final boolean byLine;
  private final IOFunction<Path, InputStream> opener;
  private final Store host;

  /** Makes the notice that has the host keep a message as rejected, for a reason. */
  private final BiFunction<Message, String, Message> rejection;

  /** Hands a batch to the host, and returns once the batch is durable. */
  interface Store {
    void store(List<Message> batch) throws ExecutionException, InterruptedException;
  }

  FileSender(
      Settings settings,
      IOFunction<Path, InputStream> opener,
      Store host,
      BiFunction<Message, String, Message> rejection) {
    folder = settings.text("path");
    byLine = settings.flag("lines", false);
    this.opener = opener;
    this.host = host;
    this.rejection = rejection;
  }

  /** Sends the file and sets its destination folder, unless the file has changed meanwhile. */
  void send(WaitingFile waiting) throws IOException, ExecutionException, InterruptedException {
    FileState file = waiting.file;
    if (byLine) {
      sendLines(waiting);
    } else if (file.size() > MAX_BYTES) {
      String reason =
          "Expected a file of at most 64 MiB, but found %d bytes in %s; it is kept in rejected/"
              .formatted(file.size(), file.name());
      Message empty = message(waiting, new byte[0], identity(file).hash().toString());
      host.store(List.of(rejection.apply(empty, reason)));
      waiting.destination = "rejected";
    } else {
      byte[] bytes;
      try (InputStream in = opener.apply(file.path())) {
        bytes = in.readNBytes((int) file.size());
      }
      String origin = identity(file).putBytes(bytes).hash().toString();
      if (store(file, List.of(message(waiting, bytes, origin)))) {
        waiting.destination = "done";
      }
    }
  }

  private void sendLines(WaitingFile waiting)
      throws IOException, ExecutionException, InterruptedException {
    FileState file = waiting.file;
    String origin = waiting.origin == null ? originOf(file) : waiting.origin;
    waiting.origin = origin;
    try (InputStream in = opener.apply(file.path())) {
      LineSplitter lines = new LineSplitter(in, waiting.stored, MAX_BYTES);
      for (List<Message> batch = batch(waiting, origin, lines);
          !batch.isEmpty();
          batch = batch(waiting, origin, lines)) {
        if (!store(file, batch)) {
          return;
        }
        waiting.stored = lines.position();
      }
    }
    waiting.destination = "done";
  }

  private List<Message> batch(WaitingFile waiting, String origin, LineSplitter lines)
      throws IOException {
    List<Message> batch = new ArrayList<>();
    for (int bytes = 0; batch.size() < BATCH_LINES && bytes < BATCH_BYTES; ) {
      byte[] line = lines.next();
      if (line == null) {
        break;
      }
      long number = lines.position().line();
      Message message = message(waiting, line, origin + ":" + number);
      batch.add(
          line.length > 0
              ? message
              : rejection.apply(
                  message,
                  "Expected a line of at most 64 MiB, but line %d of %s is longer"
                      .formatted(number, waiting.file.name())));
      bytes += line.length;
    }
    return batch;
  }

  /** What was read of a file that has changed may end in the middle, so it is not sent. */
  private boolean store(FileState file, List<Message> batch)
      throws IOException, ExecutionException, InterruptedException {
    boolean current = file.isCurrent();
    if (current) {
      host.store(batch);
    }
    return current;
  }

  private String originOf(FileState file) throws IOException {
    Hasher hasher = identity(file);
    try (InputStream in = opener.apply(file.path())) {
      in.transferTo(Funnels.asOutputStream(hasher));
    }
    return hasher.hash().toString();
  }

  /**
   * Hashes name, time and size. Callers add the content, since a copy may keep the time and a clock
   * may be coarse.
   */
  private Hasher identity(FileState file) {
    return Hashing.murmur3_128()
        .newHasher()
        .putString(folder + "/" + file.name() + "/", UTF_8)
        .putLong(file.modified().toEpochMilli())
        .putLong(file.size());
  }

  /**
   * A copied file may keep an old time, so the sending time is never before {@link
   * WaitingFile#since}.
   */
  private static Message message(WaitingFile waiting, byte[] payload, String origin) {
    Instant sent = Comparators.max(waiting.file.modified(), waiting.since);
    Map<String, String> file = Map.of("name", waiting.file.name());
    return new Message(payload, Map.of(Message.ORIGIN, origin, Message.SENT, sent, "file", file));
  }
}
