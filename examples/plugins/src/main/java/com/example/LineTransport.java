package com.example;

import static java.lang.System.Logger.Level.WARNING;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.procession.api.chain.Message;
import dev.procession.api.chain.Receipt;
import dev.procession.api.chain.Setup;
import dev.procession.api.chain.Transport;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;

/**
 * Lines of text over TCP, on this machine only. One gateway at a time connects to {@code port}, and
 * each of its lines is answered {@code OK} or {@code REJECTED} once it is durable. A connection
 * that ends before the answer means that the line must come again. Outbound lines go to {@code
 * controllerPort}, which answers {@code OK}. Any thread may call it.
 */
public final class LineTransport extends Transport {
  private static final int LONGEST_LINE = 64 << 10;
  private static final int TIMEOUT_MILLIS = 30_000;

  private final InetSocketAddress ownAddress;
  private final InetSocketAddress controller;
  private final Set<Socket> open = ConcurrentHashMap.newKeySet();
  private volatile @Nullable ServerSocket server;
  private volatile @Nullable Thread thread;
  private volatile boolean stopped;

  public LineTransport(Setup setup) {
    super(setup);
    setup.settings().withKeys("port", "controllerPort");
    ownAddress = loopback(setup.settings().number("port", 7070));
    controller = loopback(setup.settings().number("controllerPort", 7071));
  }

  private static InetSocketAddress loopback(long port) {
    return new InetSocketAddress(InetAddress.getLoopbackAddress(), Math.toIntExact(port));
  }

  /** A port that is taken is a mistake in the settings, so it may stop the server. */
  @Override
  public void start() throws IOException {
    server = new ServerSocket(ownAddress.getPort(), 0, ownAddress.getAddress());
  }

  /** The port that it listens on. The setting 0 leaves the choice to the system. */
  int port() {
    return requireNonNull(server).getLocalPort();
  }

  @Override
  public void hostReady() {
    Thread made = setup().threads().newThread(this::listen);
    thread = made;
    made.start();
  }

  private void listen() {
    while (!stopped) {
      try {
        use(requireNonNull(server).accept(), this::receive);
      } catch (IOException e) {
        if (!stopped) {
          log(WARNING, "A connection has ended: " + e.getMessage(), null);
        }
      }
    }
  }

  private void receive(Socket gateway) throws IOException {
    InputStream in = new BufferedInputStream(gateway.getInputStream());
    for (String line = readLine(in); line != null; line = readLine(in)) {
      Receipt receipt = store(line);
      writeLine(gateway, receipt.rejected() == 0 ? "OK" : "REJECTED " + receipt.reason());
    }
  }

  private Receipt store(String line) throws IOException {
    try {
      return hostSide().sendBatchTowardsHost(List.of(Message.of(line))).get();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IOException("The transport is shut down", e);
    } catch (ExecutionException e) {
      throw new IOException("A line is not stored: " + e.getCause(), e);
    }
  }

  /** After an IOException the host sends the message again, for as long as it takes. */
  @Override
  protected void deliver(Message message) throws IOException {
    String line = message.payloadAs(String.class);
    try {
      use(
          new Socket(),
          socket -> {
            socket.connect(controller, TIMEOUT_MILLIS);
            writeLine(socket, line);
            if (!"OK".equals(readLine(socket.getInputStream()))) {
              throw new IOException("Expected the answer OK, but found another or none");
            }
          });
      setTrouble(null);
    } catch (IOException e) {
      setTrouble("The controller takes no command: " + e.getMessage());
      throw e;
    }
  }

  private interface SocketWork {
    void run(Socket socket) throws IOException;
  }

  /** Notes the socket while it is in use, since only closing it frees a thread that reads. */
  private void use(Socket socket, SocketWork work) throws IOException {
    open.add(socket);
    try (socket) {
      if (stopped) {
        throw new IOException("The transport is shut down");
      }
      socket.setSoTimeout(TIMEOUT_MILLIS);
      work.run(socket);
    } finally {
      open.remove(socket);
    }
  }

  /** Null at the end. What comes after the last line feed was cut off, and is no line. */
  private static @Nullable String readLine(InputStream in) throws IOException {
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    for (int next = in.read(); next >= 0; next = in.read()) {
      if (next == '\n') {
        return line.toString(UTF_8).stripTrailing();
      } else if (line.size() == LONGEST_LINE) {
        throw new IOException("Expected a line of at most 64 KiB, but found a longer one");
      }
      line.write(next);
    }
    return null;
  }

  private static void writeLine(Socket socket, String line) throws IOException {
    socket.getOutputStream().write((line.replaceAll("\\R", " ") + "\n").getBytes(UTF_8));
  }

  @Override
  public void shutdown() throws IOException, InterruptedException {
    stopped = true;
    if (server != null) {
      server.close();
    }
    for (Socket socket : open) {
      socket.close();
    }
    if (thread != null) {
      thread.interrupt();
      thread.join(TIMEOUT_MILLIS);
    }
  }
}
