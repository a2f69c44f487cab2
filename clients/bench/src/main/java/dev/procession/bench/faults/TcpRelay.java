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

  private final ServerSocket listener = new ServerSocket(0, 0, LOOPBACK);
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final int target;
  private volatile CompletableFuture<Void> cutEnded = CompletableFuture.completedFuture(null);

  TcpRelay(int target) throws IOException {
    this.target = target;
    threads.execute(this::accept);
  }

  /** The same address, but through this relay. */
  String divert(String address) {
    return address.replaceFirst(":" + target + "\\b", ":" + listener.getLocalPort());
  }

  void cut(Runnable meanwhile) {
    cutEnded = new CompletableFuture<>();
    try {
      meanwhile.run();
    } finally {
      cutEnded.complete(null);
    }
  }

  /** Open connections stay open until one of their ends closes. */
  @Override
  public void close() throws IOException {
    listener.close();
    threads.shutdown();
  }

  private void accept() {
    try {
      while (true) {
        relay(listener.accept());
      }
    } catch (IOException e) {
      if (!listener.isClosed()) {
        throw new Failure(e, "The link to port %d broke.", target);
      }
    }
  }

  private void relay(Socket client) throws IOException {
    try {
      Socket server = new Socket(LOOPBACK, target);
      threads.execute(() -> copy(client, server));
      threads.execute(() -> copy(server, client));
    } catch (IOException away) {
      client.close();
    }
  }

  private void copy(Socket from, Socket to) {
    byte[] buffer = new byte[BUFFER_BYTES];
    try (from;
        to) {
      to.setTcpNoDelay(true);
      for (int count = 0; count >= 0; count = from.getInputStream().read(buffer)) {
        cutEnded.join();
        to.getOutputStream().write(buffer, 0, count);
      }
      cutEnded.join();
    } catch (IOException closed) {
      // One end has gone, and closing tells the other.
    }
  }
}
