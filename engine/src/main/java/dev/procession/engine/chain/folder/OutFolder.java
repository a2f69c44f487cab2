package dev.procession.engine.chain.folder;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import com.google.common.hash.Hashing;
import dev.procession.api.chain.Setup;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Writes files whose names sort in the order of writing: a time in microseconds that never goes
 * back, and a hash of the chain's ID, so that chains can share a folder. Any thread may call it.
 */
final class OutFolder {
  final Path path;
  private final String chainHash;
  private final String suffix;
  private long last = -1;

  OutFolder(Setup setup) {
    path = setup.folder().resolve(setup.settings().text("out"));
    chainHash = Hashing.murmur3_32_fixed().hashString(setup.chain(), UTF_8).toString();
    suffix = setup.settings().text("suffix", ".msg");
    if (!suffix.matches("[\\w.-]{0,64}")) {
      throw new IllegalArgumentException(
          "Expected 'suffix' to be up to 64 letters, digits, dots and dashes, but found '%s'"
              .formatted(suffix));
    }
  }

  synchronized void write(byte[] content, Instant now) throws IOException {
    if (!Files.isDirectory(path)) {
      Files.createDirectory(path);
      force(path.resolve(".."));
    }
    long before = last < 0 ? highest() : last;
    last = Math.max(before + 1, now.toEpochMilli() * 1000);
    // One name for every draft, so that the next write removes what a crash has left.
    Path draft = path.resolve("." + chainHash + ".tmp");
    Files.deleteIfExists(draft);
    try (FileChannel file = FileChannel.open(draft, CREATE_NEW, WRITE)) {
      Channels.newOutputStream(file).write(content);
      file.force(true);
    }
    Files.move(
        draft, path.resolve(String.format(Locale.ROOT, "%017d-%s%s", last, chainHash, suffix)));
    force(path);
  }

  private long highest() throws IOException {
    Pattern own = Pattern.compile("(\\d{17})-" + chainHash);
    return FolderListing.of(path).stream()
        .map(entry -> own.matcher(FolderListing.nameOf(entry)))
        .filter(Matcher::lookingAt)
        .mapToLong(name -> Long.parseLong(name.group(1)))
        .max()
        .orElse(0);
  }

  /** A new name is durable only once its folder is. Windows cannot open a folder to sync it. */
  private static void force(Path folder) throws IOException {
    if (folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      try (FileChannel channel = FileChannel.open(folder, READ)) {
        channel.force(true);
      }
    }
  }
}
