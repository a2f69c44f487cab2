package dev.procession.web.view;

import dev.procession.ejb.delivery.mail.Mail;
import dev.procession.ejb.delivery.view.ViewMailWriter;
import dev.procession.engine.model.Model;
import dev.procession.engine.wording.StandingWords;
import dev.procession.engine.wording.Wording;
import dev.procession.web.kpi.Headline;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** A view as a mail: what its HTML and its plain text are both made of. */
public final class ViewLetter {
  private final ViewFigures figures;
  private final ViewMailWriter.Job job;
  private final ViewFiles files;

  ViewLetter(ViewFigures figures, ViewMailWriter.Job job) {
    this.figures = figures;
    this.job = job;
    files = new ViewFiles(figures);
  }

  public ViewFigures figures() {
    return figures;
  }

  /** The whole address of a page. */
  public String link(String page) {
    return job.site() + page;
  }

  public String open() {
    return link(figures.links().page(figures.view().id()));
  }

  public String stop() {
    return link(figures.links().mail(figures.view().id()));
  }

  /** Such as "Late orders is off target: 12.", for the KPIs that miss their goal, worst first. */
  public List<String> attention() {
    return figures.headlines().stream()
        .filter(Headline::needsAttention)
        .sorted(Comparator.comparing(Headline::status).reversed())
        .map(each -> each.kpi().title() + " " + each.report() + ".")
        .toList();
  }

  /** The period of a tile, unless it is the view's, and its target. */
  public String note(Headline headline) {
    return ViewWords.joined(
        Stream.of(
            figures.bar().period() == null ? headline.period() : "",
            headline.target().isEmpty() ? "" : "Target " + headline.target(),
            headline.value() == null ? "No value in this period" : ""));
  }

  /** Such as "Heading for 1,200 EUR · likely 1,100 to 1,350", or empty. */
  public String projection(Headline headline) {
    StandingWords words = headline.words();
    return ViewWords.joined(
        Stream.of(
            words.expected().isEmpty() ? "" : "Heading for " + words.expected(),
            words.range().isEmpty() ? "" : "likely " + words.range(),
            headline.isTooEarly() ? "Too early to tell" : ""));
  }

  public String note(ViewTable table) {
    return files.note(table);
  }

  /** Why the receiver gets it. */
  public String reason() {
    return "%s gets this view %s. It shows what that user may see."
        .formatted(job.receiver().name(), job.schedule().words());
  }

  Mail mail(String html) {
    Model model = figures.bar().model();
    String day = Wording.pattern("d MMM uuuu").format(figures.now().atZone(model.zone()));
    return new Mail(
        ViewWords.joined(Stream.of(figures.name(), model.title(), day)),
        new LetterText(this).toString(),
        html,
        files.all(),
        job.id(),
        stop());
  }
}
