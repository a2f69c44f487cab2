package dev.procession.ejb.delivery.alert;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import dev.procession.ejb.delivery.Deliverer;
import dev.procession.ejb.delivery.Delivery;
import dev.procession.ejb.delivery.UnansweredException;
import dev.procession.ejb.store.RefusedChangeException;
import dev.procession.ejb.store.Sql;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import jakarta.mail.AuthenticationFailedException;
import jakarta.mail.Message;
import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.Transport;
import jakarta.mail.internet.AddressException;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeMessage;
import java.io.IOException;
import java.io.UnsupportedEncodingException;
import java.lang.System.Logger;
import java.net.IDN;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Pattern;

/** Hands alerts to the mail server. */
@Singleton
class MailDeliverer implements Deliverer {
  static final String KIND = "mail";

  private static final Logger LOG = System.getLogger(MailDeliverer.class.getName());
  private static final String TIMEOUT_MILLIS = "15000";

  /** How an SMTP reply begins that says no. */
  private static final Pattern REFUSAL = Pattern.compile("[45]\\d\\d\\b");

  private final MailSettings settings;

  @Inject
  MailDeliverer(MailSettings settings) {
    this.settings = settings;
  }

  /** Reads one address, with or without a name, into the ASCII that a header may hold. */
  static InternetAddress address(String text) {
    try {
      InternetAddress parsed = new InternetAddress(text, true);
      int domain = parsed.getAddress().lastIndexOf('@') + 1;
      String ascii =
          parsed.getAddress().substring(0, domain)
              + IDN.toASCII(parsed.getAddress().substring(domain));
      if (parsed.isGroup() || CharMatcher.javaIsoControl().matchesAnyOf(text)) {
        throw new AddressException();
      }
      if (!CharMatcher.ascii().matchesAllOf(ascii)) {
        throw new RefusedChangeException(
            "Expected a mail address with only ASCII before the @, but found '" + text + "'");
      }
      return new InternetAddress(ascii, parsed.getPersonal(), UTF_8.name());
    } catch (AddressException | UnsupportedEncodingException | IllegalArgumentException e) {
      throw new RefusedChangeException("Expected one mail address, but found '" + text + "'");
    }
  }

  @Override
  public String kind() {
    return KIND;
  }

  @Override
  public int capacity() {
    return 50_000;
  }

  @Override
  public Delivery begin(Sql sql, long destination) {
    return AlertDelivery.begin(sql, destination, capacity());
  }

  @Override
  public int deliver(String address, List<String> messages) throws IOException {
    MailSettings.Smtp smtp =
        settings
            .find()
            .orElseThrow(() -> new IOException("No admin has set a mail server yet"))
            .smtp();
    MailText text = MailText.of(messages.stream().map(AlertMessage::of).toList());
    Session session = session(smtp);
    try {
      MimeMessage mail = new MimeMessage(session);
      mail.setFrom(address(smtp.sender()));
      mail.setRecipient(Message.RecipientType.TO, address(address));
      mail.setHeader("Auto-Submitted", "auto-generated");
      mail.setSubject(text.subject(), UTF_8.name());
      mail.setText(text.body(smtp.site()), UTF_8.name());
      mail.saveChanges();
      Transport transport = session.getTransport("smtp");
      transport.connect(smtp.user(), smtp.password());
      send(transport, mail, smtp);
      return messages.size();
    } catch (AuthenticationFailedException e) {
      throw new IOException(
          "The mail server refused the user or the password: " + FailureReasons.innermost(e), e);
    } catch (MessagingException e) {
      throw new IOException(FailureReasons.of(smtp.peer(), e), e);
    }
  }

  private static void send(Transport transport, MimeMessage mail, MailSettings.Smtp smtp)
      throws IOException {
    try {
      transport.sendMessage(mail, mail.getAllRecipients());
    } catch (MessagingException e) {
      String reply = FailureReasons.innermost(e);
      throw REFUSAL.matcher(reply).lookingAt()
          ? new IOException("The mail server refused it: " + reply, e)
          : new UnansweredException(FailureReasons.of(smtp.peer(), e), e);
    } finally {
      quit(transport);
    }
  }

  /** By now the server has accepted the mail or not, and a failure here changes neither. */
  private static void quit(Transport transport) {
    try {
      transport.close();
    } catch (MessagingException e) {
      LOG.log(Logger.Level.DEBUG, "The connection to the mail server did not end in order", e);
    }
  }

  private static Session session(MailSettings.Smtp smtp) {
    Properties properties = new Properties();
    Map.<String, Object>of(
            "host", smtp.host(),
            "port", smtp.port(),
            "ssl.enable", smtp.security().equals("tls"),
            "ssl.checkserveridentity", true,
            "starttls.enable", smtp.security().equals("starttls"),
            "starttls.required", smtp.security().equals("starttls"),
            "connectiontimeout", TIMEOUT_MILLIS,
            "timeout", TIMEOUT_MILLIS,
            "writetimeout", TIMEOUT_MILLIS)
        .forEach((name, value) -> properties.setProperty("mail.smtp." + name, value.toString()));
    return Session.getInstance(properties);
  }
}
