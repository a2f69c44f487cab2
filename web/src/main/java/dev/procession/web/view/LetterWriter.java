package dev.procession.web.view;

import dev.procession.ejb.analysis.fact.Facts;
import dev.procession.ejb.delivery.mail.Mail;
import dev.procession.ejb.delivery.view.ViewMailDeliverer;
import dev.procession.ejb.delivery.view.ViewMailWriter;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import jakarta.inject.Inject;
import jakarta.servlet.ServletContextEvent;
import jakarta.servlet.ServletContextListener;
import jakarta.servlet.annotation.WebListener;
import java.io.IOException;
import java.time.Duration;

/**
 * Writes the mails of views for the outbox, while the pages are deployed. Any thread may call it.
 */
@WebListener
public class LetterWriter implements ServletContextListener, ViewMailWriter {
  /** Unlike a page, a mail is not brought up to date later, so older facts will not do. */
  private static final Facts.Wait PATIENCE = new Facts.Wait(Duration.ofSeconds(10), false);

  /** It finds the templates through the thread that makes it, which the outbox's threads cannot. */
  private final TemplateEngine templates = TemplateEngine.createPrecompiled(ContentType.Html);

  @Inject ViewMailDeliverer deliverer;
  @Inject ViewReader reader;

  @Override
  public void contextInitialized(ServletContextEvent event) {
    deliverer.writeWith(this);
  }

  @Override
  public void contextDestroyed(ServletContextEvent event) {
    deliverer.writeWith(null);
  }

  @Override
  public Mail write(Job job) throws IOException {
    if (job.patient() && reader.freshness(job.generation()).isBehind()) {
      throw new IOException("The server is behind, and the mail waits for it to catch up");
    }
    ViewFigures figures =
        reader.read(
            new ViewReader.Question(
                job.receiver(), job.generation(), job.view(), PATIENCE, ViewFiles.MOST_ROWS));
    if (figures.sections() == null) {
      throw new IOException("The server is still preparing these figures");
    }
    ViewLetter letter = new ViewLetter(figures, job);
    StringOutput html = new StringOutput();
    templates.render("letter/letter.jte", letter, html);
    return letter.mail(html.toString());
  }
}
