package dev.procession.ear.stack;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.mail.MessagingException;
import jakarta.mail.internet.MimeMessage;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.net.ssl.SSLContext;

/** An SMTP server on loopback that does what GreenMail cannot: STARTTLS, refusing, and failing. */
public final class MailServer implements AutoCloseable {
  private final ServerSocket listener = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
  private final String security;
  private final SSLContext tls;
  private final List<MimeMessage> mails = new CopyOnWriteArrayList<>();
  private final List<String> signIns = new CopyOnWriteArrayList<>();
  private volatile String recipientReply = "250 OK";
  private volatile boolean resetsAtQuit;

  public MailServer() throws IOException {
    this("none", null);
  }

  /** The security is {@code starttls}, {@code tls} or {@code none}. */
  public MailServer(String security, SSLContext tls) throws IOException {
    this.security = security;
    this.tls = tls;
    new Thread(this::serve, "mail-server").start();
  }

  /** The body of a {@code PUT /api/mail} that uses it, to be changed at will. */
  public Map<String, Object> settings() {
    Map<String, Object> settings = new HashMap<>();
    settings.putAll(Map.of("host", "127.0.0.1", "port", listener.getLocalPort()));
    settings.putAll(Map.of("user", "relay", "password", "secret"));
    settings.putAll(Map.of("security", security, "sender", "procession@example.org"));
    return settings;
  }

  public void answerRecipientsWith(String reply) {
    recipientReply = reply;
  }

  public void resetAtQuit() {
    resetsAtQuit = true;
  }

  public List<MimeMessage> mails() {
    return mails;
  }

  /** Each as "user password". */
  public List<String> signIns() {
    return signIns;
  }

  @Override
  public void close() throws IOException {
    listener.close();
  }

  private void serve() {
    while (!listener.isClosed()) {
      try (Socket plain = listener.accept()) {
        Socket socket = security.equals("tls") ? encrypted(plain) : plain;
        reply(socket, "220 Ready");
        converse(socket, security.equals("starttls"));
      } catch (IOException | MessagingException e) {
        // A client that refuses the certificate hangs up, and closing ends the wait for the next.
      }
    }
  }

  private void converse(Socket socket, boolean offersTls) throws IOException, MessagingException {
    BufferedReader in =
        new BufferedReader(new InputStreamReader(socket.getInputStream(), ISO_8859_1));
    for (String line = in.readLine(); line != null; line = in.readLine()) {
      switch (line.split(" ", 2)[0]) {
        case "EHLO" -> reply(socket, "250-Hello\r\n250 " + (offersTls ? "STARTTLS" : "AUTH PLAIN"));
        case "STARTTLS" -> {
          reply(socket, "220 Go ahead");
          converse(encrypted(socket), false);
          return;
        }
        case "AUTH" -> {
          byte[] secret = Base64.getDecoder().decode(line.substring("AUTH PLAIN ".length()));
          String parts = new String(secret, UTF_8);
          signIns.add(parts.substring(parts.indexOf('\0') + 1).replace('\0', ' '));
          reply(socket, "235 Welcome");
        }
        case "RCPT" -> reply(socket, recipientReply);
        case "DATA" -> receive(socket, in);
        case "QUIT" -> {
          quit(socket);
          return;
        }
        default -> reply(socket, "250 OK");
      }
    }
  }

  private void receive(Socket socket, BufferedReader in) throws IOException, MessagingException {
    reply(socket, "354 Go ahead");
    StringBuilder text = new StringBuilder();
    for (String line = in.readLine(); line != null && !line.equals("."); line = in.readLine()) {
      text.append(line).append("\r\n");
    }
    mails.add(
        new MimeMessage(null, new ByteArrayInputStream(text.toString().getBytes(ISO_8859_1))));
    reply(socket, "250 Accepted");
  }

  private void quit(Socket socket) throws IOException {
    if (resetsAtQuit) {
      socket.setSoLinger(true, 0);
    } else {
      reply(socket, "221 Bye");
    }
  }

  private Socket encrypted(Socket plain) throws IOException {
    return tls.getSocketFactory().createSocket(plain, null, true);
  }

  private static void reply(Socket socket, String text) throws IOException {
    socket.getOutputStream().write((text + "\r\n").getBytes(ISO_8859_1));
  }
}
