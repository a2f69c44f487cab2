package dev.procession.cli.backup;

import dev.procession.cli.local.DataFolder;
import dev.procession.engine.chain.Connectivity;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The files of a data folder that the operator put there or needs, and no start makes again. */
record OwnFiles(DataFolder folder) {
  /** The files that exist, as paths within the folder. A link counts as what it leads to. */
  List<String> list() throws IOException {
    List<String> found = new ArrayList<>();
    for (Path root : roots()) {
      if (!Files.notExists(root)) {
        try (Stream<Path> files = Files.walk(root, FileVisitOption.FOLLOW_LINKS)) {
          files
              .filter(Files::isRegularFile)
              .sorted()
              .forEach(file -> found.add(folder.path().relativize(file).toString()));
        }
      }
    }
    return found;
  }

  /** Whether a backup may name this path. No other is ever written. */
  boolean includes(String path) {
    Path file = folder.path().resolve(path);
    return !Path.of(path).isAbsolute()
        && file.equals(file.normalize())
        && roots().stream().anyMatch(file::startsWith);
  }

  private List<Path> roots() {
    return List.of(
        folder.adminPassword(),
        folder.path().resolve(Connectivity.FILE),
        folder.path().resolve(Connectivity.PROPERTIES),
        folder.plugins());
  }
}
