@import dev.procession.web.view.LetterStyle
@import dev.procession.web.view.ViewLetter
@import dev.procession.web.view.ViewTable
@import java.util.List
@param ViewLetter letter
@param ViewTable table
<div style="${LetterStyle.CARD}">
  <h2 style="${LetterStyle.TITLE}">
    <a href="${letter.link(table.address())}" style="${LetterStyle.LINK}">${table.title()}</a>
  </h2>
  <p style="${LetterStyle.QUIET}">${table.scope()}</p>
  @for(String warning : table.warnings())
    @template.letter.notice(warning)
  @endfor
  @if(table.isEmpty())
    <p style="margin:8px 0 0">No instance matches.</p>
  @else
    <table style="${LetterStyle.TABLE}">
      <tr style="color:#5b667b">
        @for(ViewTable.Heading heading : table.headings())
          <th scope="col" style="${LetterStyle.cell(heading, heading.text())}font-weight:400">${heading.text()}</th>
        @endfor
      </tr>
      @for(List<ViewTable.Entry> row : table.rows())
        <tr style="border-top:1px solid #e1e6ee">@template.letter.cells(letter, table, row)</tr>
      @endfor
      @if(!table.total().isEmpty())
        <tr style="border-top:1px solid #e1e6ee;font-weight:600">
          @template.letter.cells(letter, table, table.total())
        </tr>
      @endif
    </table>
    <p style="${LetterStyle.QUIET}">${letter.note(table)}</p>
  @endif
</div>
