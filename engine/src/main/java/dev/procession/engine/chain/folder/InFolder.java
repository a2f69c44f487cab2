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
 * The files that wait in a folder, as a queue. Those that one look finds join it oldest first and
 * then by name, and one that changes goes to its back. For one thread.
 */
final class InFolder {
  private static final Pattern UNFINISHED =
      Pattern.compile("(?is)~.*|.*(~|\\.(tmp|temp|part|partial|filepart|crdownload|swp|lock))");

  final Path path;
  private final PathMatcher pattern;
  private final Duration settling;
  private final Map<FileState, WaitingFile> queue = new LinkedHashMap<>();
  private boolean looked;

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

  /** Brings the queue up to date. After a failure it is as before, so that its order is kept. */
  void look(Instant now) throws IOException {
    // The files of the first look may have waited since they were written.
    boolean first = !looked;
    looked = true;
    Set<FileState> found = new LinkedHashSet<>();
    for (Path entry : FolderListing.of(path)) {
      boolean wanted =
          pattern.matches(entry.getFileName())
              && !UNFINISHED.matcher(FolderListing.nameOf(entry)).matches();
      FileState file = wanted ? FileState.of(entry) : null;
      // An empty file's writer may be yet to begin.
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

  /** The files that had been unchanged for long enough at a look, in their order. */
  List<WaitingFile> settled(Instant look) {
    // A clock that is set back must not hold them for as long.
    return queue.values().stream()
        .filter(each -> Duration.between(each.seen, look).abs().compareTo(settling) >= 0)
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

  /** Where the name is taken, the file keeps it in a folder named for its time. */
  void move(FileState file, String subfolder) throws IOException {
    Path target = made(path.resolve(subfolder));
    int attempt = 0;
    while (true) {
      try {
        Path folder =
            attempt == 0
                ? target
                : made(target.resolve(file.modified().toEpochMilli() + "-" + attempt));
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

  /** Its parent is not made, so that a watched folder that was removed stays so. */
  private static Path made(Path folder) throws IOException {
    return Files.isDirectory(folder) ? folder : Files.createDirectory(folder);
  }
}
