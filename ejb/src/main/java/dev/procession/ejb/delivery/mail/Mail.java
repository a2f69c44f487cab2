package dev.procession.ejb.delivery.mail;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import jakarta.mail.Message.RecipientType;
import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.internet.ContentDisposition;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeBodyPart;
import jakarta.mail.internet.MimeMessage;
import jakarta.mail.internet.MimeMultipart;
import jakarta.mail.internet.ParameterList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a mail says. Any text may come from users.
 *
 * @param html the same as {@code text}, for the programs that show it
 * @param id the same for each attempt to send it, so that a mail system can drop a repeat
 * @param stop the address of the page on which its receiver ends such mails
 */
public record Mail(
    String subject,
    String text,
    @Nullable String html,
    List<CsvFile> files,
    @Nullable String id,
    @Nullable String stop) {
  /** The kind of the destinations that get alerts by mail. */
  public static final String OF_ALERTS = "mail";

  /** The kind of the destinations that get a view by mail. */
  public static final String OF_VIEWS = "view";

  private static final int LONGEST_SUBJECT = 150;
  private static final int LONGEST_FILE_NAME = 50;

  /** An attachment, whose name is made of the letters and digits of its title. */
  public record CsvFile(String title, String content) {
    String name() {
      String words =
          title
              .codePoints()
              .limit(LONGEST_FILE_NAME)
              .mapToObj(each -> Character.isLetterOrDigit(each) ? Character.toString(each) : "-")
              .collect(joining());
      return CharMatcher.is('-').trimAndCollapseFrom(words, '-') + ".csv";
    }
  }

  public static Mail plain(String subject, String text) {
    return new Mail(subject, text, null, List.of(), null, null);
  }

  MimeMessage toMime(Session session, InternetAddress from, InternetAddress to)
      throws MessagingException {
    MimeMessage mail = new MimeMessage(session);
    mail.setFrom(from);
    mail.setRecipient(RecipientType.TO, to);
    mail.setHeader("Auto-Submitted", "auto-generated");
    mail.setSubject(oneLine(Ascii.truncate(subject, LONGEST_SUBJECT, "...")), UTF_8.name());
    if (stop != null && CharMatcher.inRange('!', '~').matchesAllOf(stop)) {
      mail.setHeader("List-Unsubscribe", "<" + stop + ">");
    }
    if (html == null) {
      mail.setText(text, UTF_8.name());
    } else {
      mail.setContent(parts(html));
    }
    // This gives the mail an ID of the library's own.
    mail.saveChanges();
    if (id != null) {
      String domain = from.getAddress().substring(from.getAddress().lastIndexOf('@') + 1);
      mail.setHeader("Message-ID", "<" + id + "@" + domain + ">");
    }
    return mail;
  }

  private static String oneLine(String text) {
    return CharMatcher.javaIsoControl().replaceFrom(text, ' ');
  }

  private MimeMultipart parts(String page) throws MessagingException {
    MimeBodyPart body = new MimeBodyPart();
    body.setContent(new MimeMultipart("alternative", part(text, "plain"), part(page, "html")));
    MimeMultipart all = new MimeMultipart(body);
    for (CsvFile file : files) {
      // Excel knows UTF-8 by the byte-order mark.
      MimeBodyPart attached = part("\uFEFF" + file.content(), "plain");
      attached.setHeader("Content-Type", "text/csv; charset=UTF-8");
      // MimeBodyPart.setFileName would take the system's character set.
      ParameterList name = new ParameterList();
      name.set("filename", file.name(), UTF_8.name());
      attached.setHeader(
          "Content-Disposition", new ContentDisposition(MimeBodyPart.ATTACHMENT, name).toString());
      all.addBodyPart(attached);
    }
    return all;
  }

  private static MimeBodyPart part(String content, String subtype) throws MessagingException {
    MimeBodyPart part = new MimeBodyPart();
    part.setText(content, UTF_8.name(), subtype);
    return part;
  }
}
