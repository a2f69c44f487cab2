package dev.procession.ejb.delivery.view;

import dev.procession.ejb.catalog.Generation;
import dev.procession.ejb.delivery.mail.Mail;
import dev.procession.ejb.user.User;
import java.io.IOException;

/** Computes a view and puts it into a mail. The pages provide it. */
public interface ViewMailWriter {
  /**
   * What to write.
   *
   * @param id for the mail
   * @param site the address of the pages
   * @param patient whether the mail should rather wait than go out while the server is behind
   */
  record Job(
      String id,
      User receiver,
      Generation generation,
      SavedView view,
      MailSchedule schedule,
      String site,
      boolean patient) {}

  /**
   * Writes the mail.
   *
   * @throws IOException with a reason for the receiver, if it is to be tried again later
   */
  Mail write(Job job) throws IOException;
}
