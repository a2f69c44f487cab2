package dev.procession.api.chain;

import static java.util.Objects.requireNonNull;

import java.lang.System.Logger;
import org.jspecify.annotations.Nullable;

/**
 * A codec or a transport. Its class is public, with a public constructor that takes a {@link
 * Setup}.
 *
 * <p>All plug-ins of a chain are constructed and then connected. Each later step of the life cycle
 * reaches the codecs, from the host outwards, and then the transport. No step may block for long:
 * start a thread for slow work.
 */
public abstract sealed class Plugin permits Codec, Transport {
  private final Setup setup;
  private volatile @Nullable HostSide hostSide;

  Plugin(Setup setup) {
    this.setup = setup;
  }

  /**
   * After this, messages may flow both ways. A failure stops the server if it is starting, and
   * otherwise only this chain.
   */
  public void start() throws Exception {}

  /** The application is initialized, so the host takes what is sent. A failure stops the chain. */
  public void hostReady() throws Exception {}

  /**
   * Stops the plug-in, and is also called after a failed start. It must free any thread that waits
   * in this plug-in. Messages that come later may be dropped with a failed future, and must do no
   * harm.
   */
  public void shutdown() throws Exception {}

  public final Setup setup() {
    return setup;
  }

  /** Called by the chain before {@link #start}, and by a plug-in's own tests. */
  public final void setHostSide(HostSide side) {
    hostSide = side;
  }

  protected final HostSide hostSide() {
    return requireNonNull(hostSide, "A plug-in has no host side before it is started");
  }

  /** Writes a line to the server's log, with the names of chain and plug-in. */
  protected final void log(Logger.Level level, String text, @Nullable Throwable failure) {
    // Without line breaks, a message's text cannot forge a line of the server's log.
    String line =
        "%s, %s: %s".formatted(setup.chain(), setup.name(), text).replaceAll("\\p{Cc}", " ");
    System.getLogger("dev.procession.chains").log(level, line, failure);
  }
}
