package dev.procession.engine.chain.folder;

import static java.util.Comparator.comparing;

import com.google.common.collect.Comparators;
import dev.procession.api.chain.Setup;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/**
 * The files that wait in a folder, as a queue. The new files of one scan join the queue oldest
 * first and then by name. A file that changes goes to the back. For one thread.
 */
final class InFolder {
  private static final Pattern UNFINISHED =
      Pattern.compile("(?is)~.*|.*(~|\\.(tmp|temp|part|partial|filepart|crdownload|swp|lock))");

  final Path path;
  private final PathMatcher pattern;
  private final Duration settling;
  private final Map<FileState, WaitingFile> queue = new LinkedHashMap<>();
  private boolean scanned;

  InFolder(Setup setup) {
    path = setup.folder().resolve(setup.settings().text("path"));
    pattern = matcher(path, setup.settings().text("pattern", "*"));
    settling = Duration.ofMillis(setup.settings().number("settleMillis", 1000));
    if (settling.isNegative()) {
      throw new IllegalArgumentException(
          "Expected 'settleMillis' to be at least 0, but found " + settling.toMillis());
    }
  }

  private static PathMatcher matcher(Path path, String glob) {
    String expected =
        "Expected 'pattern' to match file names, as *.json does, but found '" + glob + "'";
    if (glob.isEmpty() || glob.contains("/")) {
      throw new IllegalArgumentException(expected);
    }
    try {
      return path.getFileSystem().getPathMatcher("glob:" + glob);
    } catch (PatternSyntaxException e) {
      throw new IllegalArgumentException(expected, e);
    }
  }

  /** Brings the queue up to date. A failure leaves the queue and its order unchanged. */
  void scan(Instant now) throws IOException {
    // The files of the first scan may have waited since they were written.
    boolean first = !scanned;
    scanned = true;
    Set<FileState> found = new LinkedHashSet<>();
    for (Path entry : FolderListing.of(path)) {
      boolean wanted =
          pattern.matches(entry.getFileName())
              && !UNFINISHED.matcher(FolderListing.nameOf(entry)).matches();
      FileState file = wanted ? FileState.of(entry) : null;
      // An empty file is skipped, since its writer may not have begun.
      if (file != null && file.size() > 0) {
        found.add(file);
      }
    }
    queue.keySet().retainAll(found);
    found.stream()
        .sorted(comparing(FileState::modified))
        .forEachOrdered(
            file ->
                queue.putIfAbsent(
                    file,
                    new WaitingFile(
                        file, now, first ? Comparators.min(now, file.modified()) : now)));
  }

  /** The files that had been unchanged for long enough at the given time, in their order. */
  List<WaitingFile> settled(Instant time) {
    // Take the absolute value, or setting the clock back an hour would hold files for an hour.
    return queue.values().stream()
        .filter(each -> Duration.between(each.seen, time).abs().compareTo(settling) >= 0)
        .toList();
  }

  /** A file with a problem does not count, since it may never come in. */
  @Nullable Instant waitingSince() {
    return queue.values().stream()
        .filter(each -> each.problem == null)
        .findFirst()
        .map(each -> each.since)
        .orElse(null);
  }

  @Nullable String problem() {
    List<String> all =
        queue.values().stream().map(each -> each.problem).filter(it -> it != null).toList();
    return all.isEmpty()
        ? null
        : all.get(0) + (all.size() == 1 ? "" : " (and " + (all.size() - 1) + " more)");
  }

  void forget(FileState file) {
    queue.remove(file);
  }

  /** If the subfolder already has that name, the file goes into a folder named after its time. */
  void move(FileState file, String subfolder) throws IOException {
    Path target = ensureFolder(path.resolve(subfolder));
    int attempt = 0;
    while (true) {
      try {
        Path folder =
            attempt == 0
                ? target
                : ensureFolder(target.resolve(file.modified().toEpochMilli() + "-" + attempt));
        Path place = folder.resolve(file.path().getFileName());
        // A move onto another hard link of the same file would do nothing, and not fail.
        if (Files.exists(place)) {
          throw new FileAlreadyExistsException(place.toString());
        }
        Files.move(file.path(), place);
        return;
      } catch (FileAlreadyExistsException taken) {
        attempt++;
      }
    }
  }

  /** Does not create the parent, so that a watched folder that was removed stays removed. */
  private static Path ensureFolder(Path folder) throws IOException {
    return Files.isDirectory(folder) ? folder : Files.createDirectory(folder);
  }
}
