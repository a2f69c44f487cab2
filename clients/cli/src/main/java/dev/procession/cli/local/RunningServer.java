package dev.procession.cli.local;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.hash.Hashing;
import dev.procession.cli.terminal.Failure;
import java.io.IOException;
import java.net.URI;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A running {@code serve}, as it tells other commands about itself: in its data folder, and by a
 * link to that folder in the user's state folder. A crash leaves both behind, so the record counts
 * only while its process lives.
 *
 * @param broker the broker's address in full, with the user and password of an external one
 * @param certificate the fingerprint of the certificate with which it speaks TLS
 * @param authorities the file with the authorities that it trusts besides Java's
 * @param started when the process began, which tells it from a later one with the same ID
 */
public record RunningServer(
    String data,
    URI url,
    URI broker,
    @Nullable String certificate,
    @Nullable String authorities,
    long pid,
    long started) {
  private static final ObjectMapper JSON = new ObjectMapper();

  /** Start times are derived from the time of boot, which moves when the clock is corrected. */
  private static final long CLOCK_TOLERANCE_SECONDS = 10;

  /** Describes this process. */
  public static RunningServer of(
      DataFolder folder,
      URI url,
      URI broker,
      @Nullable String certificate,
      @Nullable Path authorities) {
    ProcessHandle self = ProcessHandle.current();
    return new RunningServer(
        folder.toString(),
        url,
        broker,
        certificate,
        authorities == null ? null : authorities.toString(),
        self.pid(),
        startOf(self));
  }

  /** The record in the given folder, or else all of this user's, also of servers that died. */
  public static List<RunningServer> published(@Nullable Path data) throws IOException {
    List<Path> folders = new ArrayList<>();
    folders.add(data == null ? DataFolder.standard().path() : data);
    if (data == null && Files.isDirectory(links())) {
      try (DirectoryStream<Path> links = Files.newDirectoryStream(links())) {
        links.forEach(folders::add);
      }
    }
    List<RunningServer> found = new ArrayList<>();
    for (Path folder : folders) {
      Optional<String> text = DataFolder.read(new DataFolder(folder).runningFile());
      if (text.isPresent()) {
        RunningServer server = JSON.readValue(text.get(), RunningServer.class);
        if (server.isAbout(folder) && !found.contains(server)) {
          found.add(server);
        }
      }
    }
    return found;
  }

  /** The server on the given folder or else all of this user's, the standard one first. */
  public static List<RunningServer> running(@Nullable Path data) throws IOException {
    return published(data).stream().filter(one -> one.process().isPresent()).toList();
  }

  /** The server on the given folder, else on the standard folder, else the only one. */
  public static Optional<RunningServer> find(@Nullable Path data) throws IOException {
    List<RunningServer> running = running(data);
    if (running.size() > 1 && !running.get(0).isAbout(DataFolder.standard().path())) {
      throw new Failure(
          "Several servers are running. Choose one with --data: %s",
          String.join(", ", running.stream().map(RunningServer::data).toList()));
    }
    return running.stream().findFirst();
  }

  public DataFolder folder() {
    return new DataFolder(Path.of(data));
  }

  /** The process of {@code serve}, while it lives. A zombie has no command. */
  public Optional<ProcessHandle> process() {
    return ProcessHandle.of(pid)
        .filter(process -> process.info().command().isPresent())
        .filter(process -> Math.abs(startOf(process) - started) <= CLOCK_TOLERANCE_SECONDS);
  }

  /** Publishes this. False if only commands with {@code --data} will find it. */
  public boolean publish() throws IOException {
    DataFolder.write(folder().runningFile(), JSON.writeValueAsString(this));
    try {
      Files.createDirectories(links());
      Files.deleteIfExists(link());
      Files.createSymbolicLink(link(), folder().path());
      return true;
    } catch (IOException noWritableHome) {
      return folder().equals(DataFolder.standard());
    }
  }

  public void withdraw() throws IOException {
    Files.deleteIfExists(folder().runningFile());
    if (Files.isSymbolicLink(link())) {
      Files.delete(link());
    }
  }

  @Override
  public String toString() {
    return "the server on " + data;
  }

  /** False where the folder is a copy of the one that this server ran on. */
  private boolean isAbout(Path folder) throws IOException {
    Path own = Path.of(data);
    return Files.exists(own) && Files.exists(folder) && Files.isSameFile(own, folder);
  }

  private Path link() {
    return links().resolve(Hashing.sha256().hashString(data, UTF_8).toString().substring(0, 16));
  }

  private static Path links() {
    String home = System.getenv().getOrDefault("HOME", System.getProperty("user.home"));
    String state = System.getenv().getOrDefault("XDG_STATE_HOME", home + "/.local/state");
    return Path.of(state, "procession", "running");
  }

  private static long startOf(ProcessHandle process) {
    return process.info().startInstant().orElse(Instant.EPOCH).getEpochSecond();
  }
}
