package dev.procession.engine.chain.folder;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNullElse;

import dev.procession.api.chain.Message;
import dev.procession.api.chain.Rejected;
import dev.procession.api.chain.Settings;
import dev.procession.api.chain.Setup;
import dev.procession.api.chain.Transport;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import org.apache.commons.io.function.IOFunction;
import org.jspecify.annotations.Nullable;

/**
 * Takes the files that appear in one folder, and writes outbound messages to another. Moving a file
 * away is its acknowledgement. Any thread may call it.
 */
public final class FolderTransport extends Transport {
  private final InstantSource clock;
  private final Poller poller;
  private final @Nullable Inbound inbound;
  private final @Nullable OutFolder out;
  private volatile @Nullable String inboundTrouble;
  private volatile @Nullable String outboundTrouble;

  private record Inbound(InFolder folder, FileSender sender) {}

  public FolderTransport(Setup setup) {
    this(setup, InstantSource.system(), file -> Files.newInputStream(file, NOFOLLOW_LINKS));
  }

  FolderTransport(Setup setup, InstantSource clock, IOFunction<Path, InputStream> opener) {
    super(setup);
    this.clock = clock;
    Settings settings =
        setup
            .settings()
            .withKeys("path", "pattern", "lines", "settleMillis", "pollMillis", "out", "suffix");
    for (String key : List.of("path", "out")) {
      if (settings.has(key) && settings.text(key).isBlank()) {
        throw new IllegalArgumentException(
            "Expected '" + key + "' to name a folder, but found it empty");
      }
    }
    poller = new Poller(setup);
    inbound =
        settings.has("path")
            ? new Inbound(
                new InFolder(setup),
                new FileSender(settings, opener, this::store, this::unreadable))
            : null;
    out = settings.has("out") ? new OutFolder(setup) : null;
    if (inbound == null && out == null) {
      throw new IllegalArgumentException("Expected the setting 'path' or 'out', but found neither");
    } else if (inbound != null && out != null && isSame(inbound.folder.path, out.path)) {
      throw new IllegalArgumentException(
          "Expected 'out' to be another folder than 'path', but found the same");
    }
  }

  private static boolean isSame(Path one, Path other) {
    return one.toAbsolutePath().normalize().equals(other.toAbsolutePath().normalize());
  }

  @Override
  public void start() {
    if (inbound != null) {
      setWaitingSince(Instant.EPOCH);
      poller.start(this::poll);
    }
  }

  @Override
  public void shutdown() throws InterruptedException {
    try {
      poller.stop();
    } finally {
      setWaitingSince(null);
    }
  }

  /** Scans the folder once, and takes the files that are ready. For the poller's thread. */
  void poll() throws InterruptedException {
    if (inbound == null || !setup().leads().getAsBoolean()) {
      setWaitingSince(null);
      return;
    }
    InFolder folder = inbound.folder;
    Instant now = clock.instant();
    try {
      folder.scan(now);
      for (WaitingFile waiting : folder.settled(now)) {
        poller.checkRunning();
        if (!setup().leads().getAsBoolean()) {
          break;
        }
        setWaitingSince(folder.waitingSince());
        take(inbound, waiting);
      }
      inboundTrouble = folder.problem();
      setWaitingSince(folder.waitingSince());
    } catch (IOException e) {
      inboundTrouble = "The folder cannot be read: " + FolderListing.reasonOf(e);
      setWaitingSince(null);
    } catch (ExecutionException e) {
      poller.checkRunning();
      inboundTrouble =
          "A file is not stored yet: " + Rejected.reasonOf(requireNonNullElse(e.getCause(), e));
      setWaitingSince(folder.waitingSince());
    }
    showTrouble();
  }

  private void take(Inbound from, WaitingFile waiting)
      throws ExecutionException, InterruptedException {
    FileState file = waiting.file;
    try {
      waiting.problem = null;
      if (waiting.destination == null && file.isCurrent()) {
        from.sender.send(waiting);
      }
      if (waiting.destination != null && file.isCurrent()) {
        from.folder.move(file, waiting.destination);
      }
      from.folder.forget(file);
    } catch (IOException e) {
      poller.checkRunning();
      waiting.problem =
          "%s cannot be %s: %s"
              .formatted(
                  file.name(),
                  waiting.destination == null ? "read" : "moved",
                  FolderListing.reasonOf(e));
    }
  }

  @Override
  protected void deliver(Message message) throws IOException {
    if (out == null) {
      throw new IllegalArgumentException("Expected the setting 'out' for sending, but found none");
    } else if (poller.isStopped()) {
      throw new IOException("The transport is shut down");
    }
    byte[] content =
        message.payload() instanceof String text
            ? text.getBytes(UTF_8)
            : message.payloadAs(byte[].class);
    try {
      out.write(content, clock.instant());
      outboundTrouble = null;
    } catch (IOException e) {
      String reason = "A file cannot be written: " + FolderListing.reasonOf(e);
      outboundTrouble = reason;
      throw new IOException(reason, e);
    } finally {
      showTrouble();
    }
  }

  private synchronized void showTrouble() {
    String first = inboundTrouble;
    setTrouble(first == null ? outboundTrouble : first);
  }

  private void store(List<Message> batch) throws ExecutionException, InterruptedException {
    poller.checkRunning();
    var receipt = hostSide().sendBatchTowardsHost(batch);
    if (!receipt.isDone()) {
      poller.checkRunning();
    }
    try {
      receipt.get();
    } catch (CancellationException e) {
      throw new ExecutionException(e);
    }
  }
}
