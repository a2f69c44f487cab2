package dev.procession.ejb.alert;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.collect.Iterables;
import com.google.common.escape.Escaper;
import com.google.common.net.PercentEscaper;
import dev.procession.ejb.outbox.Carrier;
import dev.procession.ejb.query.RefusedChangeException;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import jakarta.mail.Message;
import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.Transport;
import jakarta.mail.internet.AddressException;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeMessage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;

/** Mails alerts as plain text: one by itself, and several as a digest. */
@Singleton
class Mails implements Carrier {
  static final String KIND = "mail";

  private static final int MOST_LISTED = 20;
  private static final int LONGEST_SUBJECT = 150;
  private static final String PATIENCE_MILLIS = "15000";
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Escaper ESCAPER = new PercentEscaper("-._~", false);

  private final MailSettings settings;

  @Inject
  Mails(MailSettings settings) {
    this.settings = settings;
  }

  static void check(String address) {
    try {
      InternetAddress parsed = new InternetAddress(address, true);
      if (parsed.isGroup() || CharMatcher.javaIsoControl().matchesAnyOf(address)) {
        throw new AddressException();
      }
    } catch (AddressException e) {
      throw new RefusedChangeException("Expected one mail address, but found '" + address + "'");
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
  public int deliver(String address, List<String> messages) throws IOException {
    MailSettings.Smtp smtp =
        settings.find().orElseThrow(() -> new IOException("No admin has set a mail server yet"));
    List<JsonNode> alerts = new ArrayList<>();
    for (String message : messages) {
      alerts.add(JSON.readTree(message));
    }
    try {
      MimeMessage mail = new MimeMessage(session(smtp));
      mail.setFrom(smtp.sender());
      mail.setRecipients(Message.RecipientType.TO, address);
      mail.setHeader("Auto-Submitted", "auto-generated");
      mail.setSubject(subject(alerts), UTF_8.name());
      mail.setText(text(alerts, smtp.site()), UTF_8.name());
      Transport.send(mail, smtp.user(), smtp.password());
      return messages.size();
    } catch (MessagingException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  private static Session session(MailSettings.Smtp smtp) {
    Properties properties = new Properties();
    Map.<String, Object>of(
            "host", smtp.host(),
            "port", smtp.port(),
            "ssl.enable", smtp.security().equals("tls"),
            "starttls.enable", smtp.security().equals("starttls"),
            "starttls.required", smtp.security().equals("starttls"),
            "connectiontimeout", PATIENCE_MILLIS,
            "timeout", PATIENCE_MILLIS,
            "writetimeout", PATIENCE_MILLIS)
        .forEach((name, value) -> properties.setProperty("mail.smtp." + name, value.toString()));
    return Session.getInstance(properties);
  }

  private static String subject(List<JsonNode> alerts) {
    JsonNode first = alerts.get(0);
    String subject =
        alerts.size() == 1
            ? first.path("process").asText() + ": " + first.path("message").asText()
            : String.format(Locale.ENGLISH, "%,d new alerts", alerts.size());
    return CharMatcher.javaIsoControl()
        .replaceFrom(Ascii.truncate(subject, LONGEST_SUBJECT, "..."), ' ');
  }

  private static String text(List<JsonNode> alerts, String site) {
    StringBuilder text = new StringBuilder();
    if (alerts.size() > 1) {
      Map<String, Integer> counts = new TreeMap<>();
      for (JsonNode alert : alerts) {
        String kind = alert.path("trigger").asText() + " in " + alert.path("process").asText();
        counts.merge(kind, 1, Integer::sum);
      }
      counts.forEach(
          (kind, count) -> text.append(String.format(Locale.ENGLISH, "%,d of %s%n", count, kind)));
      text.append(alerts.size() > MOST_LISTED ? "\nThe first " + MOST_LISTED + ":\n\n" : "\n");
    }
    for (JsonNode alert : Iterables.limit(alerts, MOST_LISTED)) {
      text.append(alert.path("message").asText()).append('\n');
      text.append(alert.path("time").asText()).append('\n');
      text.append(site)
          .append("/processes/")
          .append(ESCAPER.escape(alert.path("process").asText()));
      if (alert.hasNonNull("instance")) {
        text.append("/instances/").append(ESCAPER.escape(alert.path("instance").asText()));
      }
      text.append("\n\n");
    }
    return text.append("All alerts, and your subscriptions: ")
        .append(site)
        .append("/alerts\n")
        .toString();
  }
}
