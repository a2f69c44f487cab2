package dev.procession.engine.chain.folder;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.procession.api.chain.HostSide;
import dev.procession.api.chain.Message;
import dev.procession.api.chain.Receipt;
import dev.procession.api.chain.Settings;
import dev.procession.api.chain.Setup;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/** A started transport on the folder {@code in}, with its host, clock and polls driven by hand. */
final class FolderFixture implements HostSide {
  final Path in;
  final FolderTransport transport;
  final List<List<Message>> batches = new ArrayList<>();
  final Set<String> forbidden = new HashSet<>();
  boolean leads = true;
  Instant now = Instant.parse("2026-03-02T09:00:00Z");

  /** The answer to each batch, counted from 1. */
  IntFunction<CompletableFuture<Receipt>> answer = unused -> stored();

  FolderFixture(Path data, Map<String, String> more) throws IOException {
    in = Files.createDirectories(data.resolve("in"));
    Map<String, String> settings = new HashMap<>(more);
    settings.put("path", "in");
    transport =
        new FolderTransport(
            new Setup(
                "test",
                "folderTransport",
                new Settings(settings),
                data,
                work -> new Thread(),
                () -> leads),
            () -> now,
            file -> {
              if (forbidden.contains(file.getFileName().toString())) {
                throw new AccessDeniedException(file.getFileName().toString());
              }
              return Files.newInputStream(file);
            });
    transport.setHostSide(this);
    transport.start();
  }

  /** Its threads do nothing. */
  static Setup byHand(String chain, Path data, Map<String, String> settings) {
    return new Setup(chain, "folderTransport", new Settings(settings), data, work -> new Thread());
  }

  static CompletableFuture<Receipt> stored() {
    return completedFuture(Receipt.of(1));
  }

  static CompletableFuture<Receipt> away() {
    return failedFuture(new IOException("The database is away"));
  }

  static List<String> filesIn(Path folder) throws IOException {
    try (Stream<Path> all = Files.walk(folder)) {
      return all.filter(Files::isRegularFile)
          .map(file -> folder.relativize(file).toString())
          .sorted()
          .toList();
    }
  }

  @Override
  public CompletableFuture<Receipt> sendBatchTowardsHost(List<Message> messages) {
    batches.add(messages);
    return answer.apply(batches.size());
  }

  FolderFixture drop(String name, String content, long second) throws IOException {
    Files.setLastModifiedTime(
        Files.writeString(in.resolve(name), content), FileTime.fromMillis(second * 1000));
    return this;
  }

  /** A second passes, and the transport polls. */
  FolderFixture poll() throws InterruptedException {
    now = now.plusSeconds(1);
    transport.poll();
    return this;
  }

  FolderFixture settle() throws InterruptedException {
    return poll().poll();
  }

  List<Message> messages() {
    return batches.stream().flatMap(List::stream).toList();
  }

  List<String> texts() {
    return messages().stream()
        .filter(each -> each.payload() != null)
        .map(each -> new String(each.payloadAs(byte[].class), UTF_8))
        .toList();
  }

  List<String> origins() {
    return messages().stream().map(each -> each.text(Message.ORIGIN)).toList();
  }

  List<String> files() throws IOException {
    return filesIn(in);
  }
}
