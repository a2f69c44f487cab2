package dev.procession.ejb.delivery.mail;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import dev.procession.ejb.delivery.FailureReasons;
import dev.procession.ejb.delivery.UnansweredException;
import dev.procession.ejb.store.RefusedChangeException;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import jakarta.mail.AuthenticationFailedException;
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
import java.util.Map;
import java.util.Properties;
import java.util.regex.Pattern;

/** Hands mails to the mail server. Any thread may call it. */
@Dependent
public class MailSender {
  private static final Logger LOG = System.getLogger(MailSender.class.getName());
  private static final String TIMEOUT_MILLIS = "15000";

  /** How an SMTP reply begins that says no. */
  private static final Pattern REFUSAL = Pattern.compile("[45]\\d\\d\\b");

  private final MailSettings settings;

  @Inject
  MailSender(MailSettings settings) {
    this.settings = settings;
  }

  /** Reads one address, with or without a name, into the ASCII that a header may hold. */
  public static InternetAddress address(String text) {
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

  /** The settings, or else the failure that keeps a mail waiting for them. */
  public MailSettings.Smtp server() throws IOException {
    return settings
        .find()
        .orElseThrow(() -> new IOException("No admin has set a mail server yet"))
        .smtp();
  }

  /**
   * Returns once the mail server has accepted the mail.
   *
   * @throws IOException with a reason for people. It is an {@link UnansweredException} if the mail
   *     may have arrived.
   */
  public void send(MailSettings.Smtp smtp, String address, Mail content) throws IOException {
    Session session = session(smtp);
    try {
      MimeMessage mail = content.toMime(session, address(smtp.sender()), address(address));
      Transport transport = session.getTransport("smtp");
      transport.connect(smtp.user(), smtp.password());
      send(transport, mail, smtp);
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
