package dev.procession.engine.chain.folder;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * How far the sending of one unchanged file has come. This is lost in a restart, which only costs
 * repeats.
 */
final class WaitingFile {
  final FileState file;
  final Instant seen;

  /** No deadline after this time fires while the file waits. */
  final Instant since;

  /** The hash for {@code Message.ORIGIN}, kept because it takes a pass over the whole file. */
  @Nullable String origin;

  /** The end of the lines that the host has stored. */
  LineSplitter.Position stored = LineSplitter.Position.START;

  /** The subfolder that it goes to. Null until the host has all of it. */
  @Nullable String destination;

  /** Why it could not be read or moved at the last try. */
  @Nullable String problem;

  WaitingFile(FileState file, Instant seen, Instant since) {
    this.file = file;
    this.seen = seen;
    this.since = since;
  }
}
