package dev.procession.cli.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import com.google.common.io.MoreFiles;
import com.sun.security.auth.module.UnixSystem;
import dev.procession.cli.terminal.Failure;
import java.io.BufferedInputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.tukaani.xz.XZInputStream;

/**
 * PostgreSQL's programs, unpacked into a data folder, so that a process's program tells which
 * folder it serves. They refuse to run as root, so for root they run as another user.
 */
final class PostgresPrograms {
  private static final int NOBODY = 65534;

  /** In a user namespace root seems to be nobody, and still owns its files. */
  private static final List<String> IN_NAMESPACE = List.of("unshare", "-U");

  private static final List<String> AS_NOBODY =
      List.of("setpriv", "--reuid=" + NOBODY, "--regid=" + NOBODY, "--clear-groups");

  private final Path home;
  private final List<String> prefix;

  private PostgresPrograms(Path home, List<String> prefix) {
    this.home = home;
    this.prefix = prefix;
  }

  /** Unpacks the archive below {@code parent}, unless that was done before. */
  static PostgresPrograms unpack(Path archive, Path parent) throws IOException {
    String version = MoreFiles.asByteSource(archive).hash(Hashing.crc32c()).toString();
    Path home = parent.resolve(version);
    if (!Files.exists(home)) {
      Path draft = parent.resolve("draft");
      Folders.empty(draft);
      extract(archive, draft);
      Files.move(draft, home);
    }
    return new PostgresPrograms(
        home, new UnixSystem().getUid() == 0 ? nonRootPrefix(home) : List.of());
  }

  /** Makes a file, or a folder with all that it holds, belong to the user that runs PostgreSQL. */
  void own(Path path) throws IOException {
    Object owner = prefix.equals(AS_NOBODY) ? NOBODY : (int) new UnixSystem().getUid();
    if (!Files.getAttribute(path, "unix:uid").equals(owner)) {
      // The folder itself comes last, so that work cut short is taken up again.
      for (Path file : MoreFiles.fileTraverser().depthFirstPostOrder(path)) {
        Files.setAttribute(file, "unix:uid", owner, LinkOption.NOFOLLOW_LINKS);
      }
    }
  }

  /** Runs a program to its end. */
  Result run(String program, String... arguments) throws IOException {
    List<String> command = new ArrayList<>(prefix);
    command.add(home.resolve("bin").resolve(program).toString());
    command.addAll(List.of(arguments));
    return execute(command);
  }

  record Result(boolean succeeded, String output) {}

  private static Result execute(List<String> command) throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(command).directory(new File("/")).redirectErrorStream(true);
    builder.environment().keySet().removeIf(name -> name.matches("(PG|PROCESSION_).*"));
    builder.environment().put("LC_ALL", "C");
    Process process = builder.start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    return new Result(process.onExit().join().exitValue() == 0, output.strip());
  }

  private static List<String> nonRootPrefix(Path home) {
    for (List<String> prefix : List.of(IN_NAMESPACE, AS_NOBODY)) {
      if (reaches(prefix, home)) {
        return prefix;
      }
    }
    throw new Failure(
        "PostgreSQL does not run as root, and the user nobody cannot reach %s."
            + " Run as another user, or choose a folder such as --data /var/lib/procession.",
        home);
  }

  private static boolean reaches(List<String> prefix, Path home) {
    Stream<String> test = Stream.of("test", "-x", home.resolve("bin/postgres").toString());
    try {
      return execute(Stream.concat(prefix.stream(), test).toList()).succeeded();
    } catch (IOException notInstalled) {
      return false;
    }
  }

  private static void extract(Path archive, Path target) throws IOException {
    try (TarArchiveInputStream tar =
        new TarArchiveInputStream(
            new XZInputStream(new BufferedInputStream(Files.newInputStream(archive))))) {
      for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
        Path file = entry.resolveIn(target);
        Files.createDirectories(entry.isDirectory() ? file : file.getParent());
        if (entry.isSymbolicLink()) {
          Files.createSymbolicLink(file, Path.of(entry.getLinkName()));
        } else if (!entry.isDirectory()) {
          Files.copy(tar, file);
          Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwxr-xr-x"));
        }
      }
    }
  }
}
