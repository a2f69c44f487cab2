package dev.procession.web.view;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import com.google.common.collect.Iterables;
import dev.procession.engine.wording.Wording;
import dev.procession.web.kpi.Headline;
import dev.procession.web.kpi.PeriodChange;
import dev.procession.web.kpi.Tiles;
import java.util.List;
import java.util.stream.Stream;

/** The plain text of a view's mail. A row is a line, since columns do not survive a phone. */
final class LetterText {
  private final StringBuilder text = new StringBuilder();
  private final ViewLetter letter;

  LetterText(ViewLetter letter) {
    this.letter = letter;
    ViewFigures figures = letter.figures();
    line(figures.name() + " · " + figures.bar().model().title());
    line(figures.scope());
    line("As of " + figures.time());
    figures.warnings().forEach(this::line);
    letter.attention().forEach(this::line);
    for (ViewFigures.Section section : requireNonNull(figures.sections())) {
      text.append('\n');
      if (section instanceof ViewFigures.OfTile shown) {
        tile(shown.tile());
      } else if (section instanceof ViewTable table) {
        table(table);
      } else if (section instanceof ViewFigures.Missing missing) {
        line(missing.title() + " is missing. " + missing.reason());
      }
    }
    text.append('\n');
    line("Open the view: " + letter.open());
    line(letter.reason());
    line("Change or stop this mail: " + letter.stop());
  }

  private void tile(Tiles.Tile tile) {
    Headline headline = tile.headline();
    line(
        ViewWords.joined(
            Stream.of(headline.kpi().title() + ": " + headline.text(), headline.verdict())));
    line(letter.note(headline));
    line(letter.projection(headline));
    PeriodChange change = tile.change();
    if (change != null) {
      line(change.amount() + " " + change.since());
    }
    for (Tiles.Breakdown breakdown : tile.breakdowns()) {
      breakdown.bars().bars().forEach(bar -> line("- " + bar.label() + ": " + bar.item().text()));
      if (breakdown.bars().others() > 0) {
        line("- and " + Wording.number(breakdown.bars().others()) + " more");
      }
    }
  }

  private void table(ViewTable table) {
    line(table.title());
    line(table.scope());
    table.warnings().forEach(this::line);
    if (table.isEmpty()) {
      line("No instance matches.");
      return;
    }
    line("(" + cells(table.headings().stream().map(ViewTable.Heading::text)) + ")");
    for (List<ViewTable.Entry> row : Iterables.concat(table.rows(), List.of(table.total()))) {
      line(row.isEmpty() ? "" : "- " + cells(row.stream().map(ViewTable.Entry::text)));
    }
    line(letter.note(table));
  }

  private static String cells(Stream<String> texts) {
    return texts.collect(joining(" | "));
  }

  /** A line break in a value must not pass for a line of the mail's own. */
  private void line(String words) {
    if (!words.isEmpty()) {
      text.append(CharMatcher.javaIsoControl().replaceFrom(words, ' ')).append('\n');
    }
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
