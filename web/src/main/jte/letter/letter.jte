@import dev.procession.web.view.LetterStyle
@import dev.procession.web.view.ViewFigures
@import dev.procession.web.view.ViewLetter
@import dev.procession.web.view.ViewTable
@param ViewLetter letter
!{ViewFigures figures = letter.figures();}
<!DOCTYPE html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <title>${figures.name()}</title>
</head>
<body style="margin:0;background:#f4f6fa">
  <div style="${LetterStyle.TEXT}max-width:640px;margin:0 auto;padding:16px 10px">
    <p style="${LetterStyle.QUIET}">${figures.bar().model().title()} · as of ${figures.time()}</p>
    <h1 style="margin:0;font-size:22px">${figures.name()}</h1>
    <p style="${LetterStyle.QUIET}">${figures.scope()}</p>
    @for(String warning : figures.warnings())
      @template.letter.notice(warning)
    @endfor
    @for(String sentence : letter.attention())
      <p style="margin:8px 0;font-weight:600">${sentence}</p>
    @endfor
    @for(ViewFigures.Section section : figures.sections())
      @if(section instanceof ViewFigures.OfTile shown)
        @template.letter.tile(letter, shown.tile())
      @elseif(section instanceof ViewTable table)
        @template.letter.table(letter, table)
      @elseif(section instanceof ViewFigures.Missing missing)
        @template.letter.notice(missing.title() + " is missing. " + missing.reason())
      @endif
    @endfor
    <p><a href="${letter.open()}" style="${LetterStyle.LINK}font-weight:600">Open the view</a></p>
    <p style="${LetterStyle.QUIET}">
      ${letter.reason()} <a href="${letter.stop()}" style="color:#5b667b">Change or stop this mail</a>
    </p>
  </div>
</body>
</html>
