package com.example;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.procession.api.chain.Message;
import dev.procession.api.chain.Receipt;
import dev.procession.api.chain.Setup;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 20, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class LineTransportTest {
  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

  private final BlockingQueue<Message> atHost = new LinkedBlockingQueue<>();
  private final CompletableFuture<Receipt> receipt = new CompletableFuture<>();
  private ServerSocket controller;
  private LineTransport transport;
  private Socket gateway;

  @BeforeEach
  void start() throws IOException {
    controller = new ServerSocket(0, 0, LOOPBACK);
    transport =
        new LineTransport(Setup.of(Map.of("port", 0, "controllerPort", controller.getLocalPort())));
    transport.setHostSide(
        batch -> {
          atHost.addAll(batch);
          return receipt;
        });
    transport.start();
    transport.hostReady();
    gateway = new Socket(LOOPBACK, transport.port());
  }

  @AfterEach
  void stop() throws Exception {
    transport.shutdown();
    gateway.close();
    controller.close();
  }

  private static void write(Socket socket, String text) throws IOException {
    socket.getOutputStream().write(text.getBytes(UTF_8));
  }

  private static String read(Socket socket) throws IOException {
    return new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8)).readLine();
  }

  private CompletableFuture<Receipt> command() {
    return CompletableFuture.supplyAsync(
        () -> transport.sendBatchTowardsTransport(List.of(Message.of("hold"))).join());
  }

  @Test
  void aLineIsAnsweredOnlyOnceItIsDurable() throws Exception {
    write(gateway, "report\r\n");
    assertThat(atHost.take().payload()).isEqualTo("report");
    assertThat(gateway.getInputStream().available()).isZero();
    receipt.complete(Receipt.of(1));
    assertThat(read(gateway)).isEqualTo("OK");
  }

  @Test
  void aRejectedLineIsAnsweredWithTheReason() throws Exception {
    receipt.complete(new Receipt(0, 1, "No time"));
    write(gateway, "report\n");
    assertThat(read(gateway)).isEqualTo("REJECTED No time");
  }

  @Test
  void aLineThatIsNotStoredGetsNoAnswer() throws Exception {
    receipt.completeExceptionally(new IOException("The database is away"));
    write(gateway, "report\n");
    assertThat(read(gateway)).isNull();
  }

  @Test
  void aLineThatIsCutOffIsNotSent() throws Exception {
    write(gateway, "rep");
    gateway.shutdownOutput();
    assertThat(read(gateway)).isNull();
    assertThat(atHost).isEmpty();
  }

  @Test
  void aCommandIsDeliveredOnlyIfTheControllerAnswers() throws Exception {
    CompletableFuture<Receipt> first = command();
    controller.accept().close();
    assertThatThrownBy(first::get).hasCauseInstanceOf(IOException.class);
    assertThat(transport.trouble()).startsWith("The controller takes no command");

    CompletableFuture<Receipt> second = command();
    try (Socket socket = controller.accept()) {
      assertThat(read(socket)).isEqualTo("hold");
      write(socket, "OK\n");
    }
    assertThat(second.get()).isEqualTo(Receipt.of(1));
    assertThat(transport.trouble()).isNull();
  }

  @Test
  void shutdownFreesThoseWhoWaitInBothDirections() throws Exception {
    write(gateway, "report\n");
    atHost.take();
    CompletableFuture<Receipt> command = command();
    try (Socket socket = controller.accept()) {
      assertThat(read(socket)).isEqualTo("hold");
      transport.shutdown();
      assertThatThrownBy(command::get).hasCauseInstanceOf(IOException.class);
      assertThat(read(gateway)).isNull();
    }
  }
}
