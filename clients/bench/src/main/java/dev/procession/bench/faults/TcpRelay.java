package dev.procession.bench.faults;

import dev.procession.cli.terminal.Failure;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * Relays connections to a port of loopback. While it is cut, nothing passes and nothing is refused,
 * as with a broken network. Any thread may call it.
 */
final class TcpRelay implements Closeable {
  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
  private static final int BUFFER_BYTES = 64 << 10;

  private final ServerSocket entrance = new ServerSocket(0, 0, LOOPBACK);
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final int target;
  private volatile CompletableFuture<Void> whole = CompletableFuture.completedFuture(null);

  TcpRelay(int target) throws IOException {
    this.target = target;
    threads.execute(this::accept);
  }

  /** The same address, but through this link. */
  String divert(String address) {
    return address.replaceFirst(":" + target + "\\b", ":" + entrance.getLocalPort());
  }

  void cut(Runnable meanwhile) {
    whole = new CompletableFuture<>();
    try {
      meanwhile.run();
    } finally {
      whole.complete(null);
    }
  }

  /** Connections that are open stay so until one of their ends closes. */
  @Override
  public void close() throws IOException {
    entrance.close();
    threads.shutdown();
  }

  private void accept() {
    try {
      while (true) {
        relay(entrance.accept());
      }
    } catch (IOException e) {
      if (!entrance.isClosed()) {
        throw new Failure(e, "The link to port %d broke.", target);
      }
    }
  }

  private void relay(Socket near) throws IOException {
    try {
      Socket far = new Socket(LOOPBACK, target);
      threads.execute(() -> copy(near, far));
      threads.execute(() -> copy(far, near));
    } catch (IOException away) {
      near.close();
    }
  }

  private void copy(Socket from, Socket to) {
    byte[] buffer = new byte[BUFFER_BYTES];
    try (from;
        to) {
      to.setTcpNoDelay(true);
      for (int count = 0; count >= 0; count = from.getInputStream().read(buffer)) {
        whole.join();
        to.getOutputStream().write(buffer, 0, count);
      }
      whole.join();
    } catch (IOException closed) {
      // One end has gone, and closing tells the other.
    }
  }
}
