package dev.procession.cli.backup;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.procession.cli.local.DataFolder;
import dev.procession.cli.terminal.Failure;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** A backup that has been read once, from end to end, and found whole. */
final class BackupFile implements Closeable {
  private static final ObjectMapper JSON =
      new ObjectMapper().enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES);

  private final ZipFile zip;
  private final Manifest manifest;

  private BackupFile(ZipFile zip) throws IOException {
    this.zip = zip;
    verifyChecksums();
    manifest = readManifest();
    for (Manifest.Table table : manifest.tables()) {
      read(Manifest.entryOfTable(table.name())).close();
    }
    for (String path : manifest.files()) {
      if (!new OwnFiles(DataFolder.standard()).includes(path)) {
        throw new ZipException("it names the file " + path + ", which is no part of one");
      }
      read(Manifest.entryOfFile(path)).close();
    }
  }

  static BackupFile open(Path file) throws IOException {
    if (Files.exists(file) && !Files.isRegularFile(file)) {
      throw new Failure("Expected a backup, but %s is no file.", file);
    }
    try {
      ZipFile zip = new ZipFile(file.toFile());
      try {
        return new BackupFile(zip);
      } catch (IOException | RuntimeException e) {
        zip.close();
        throw e;
      }
    } catch (ZipException | EOFException | JacksonException e) {
      String reason = e instanceof JacksonException ? "bad " + Manifest.ENTRY : e.getMessage();
      throw new Failure(
          e, "%s is cut short, damaged or no backup (%s). Nothing was changed.", file, reason);
    }
  }

  Manifest manifest() {
    return manifest;
  }

  InputStream read(String name) throws IOException {
    ZipEntry entry = zip.getEntry(name);
    if (entry == null) {
      throw new ZipException("it lacks " + name);
    }
    return zip.getInputStream(entry);
  }

  @Override
  public void close() throws IOException {
    zip.close();
  }

  /** {@link ZipFile} does not check them by itself. */
  private void verifyChecksums() throws IOException {
    for (ZipEntry entry : Collections.list(zip.entries())) {
      try (CheckedInputStream in = new CheckedInputStream(zip.getInputStream(entry), new CRC32())) {
        in.transferTo(OutputStream.nullOutputStream());
        if (in.getChecksum().getValue() != entry.getCrc()) {
          throw new ZipException("wrong checksum of " + entry.getName());
        }
      }
    }
  }

  private Manifest readManifest() throws IOException {
    try (InputStream in = read(Manifest.ENTRY)) {
      JsonNode json = JSON.readTree(in);
      int format = json.path("format").asInt();
      if (format > Manifest.FORMAT) {
        throw new Failure(
            "The backup was written by a newer Procession: it has format %d, and this release knows"
                + " only up to %d. Nothing was changed. Use the newer release.",
            format, Manifest.FORMAT);
      }
      if (json.path("migrations").isEmpty()) {
        throw new ZipException("it names no schema version");
      }
      return JSON.treeToValue(json, Manifest.class);
    }
  }
}
