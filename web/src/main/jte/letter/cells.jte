@import dev.procession.web.view.LetterStyle
@import dev.procession.web.view.ViewLetter
@import dev.procession.web.view.ViewTable
@import java.util.List
@param ViewLetter letter
@param ViewTable table
@param List<ViewTable.Entry> row
<%-- Only a row's name is a link. Some mail programs cut off a long mail, and addresses are long. --%>
@for(int index = 0; index < row.size(); index++)
  !{ViewTable.Entry cell = row.get(index);}
  <td style="${LetterStyle.cell(table.headings().get(index), cell.text())}${LetterStyle.colour(cell.tone())}">
    @if(index == 0 && cell.link() != null)
      <a href="${letter.link(cell.link())}" style="${LetterStyle.LINK}">${cell.text()}</a>
    @else
      ${cell.text()}
    @endif
  </td>
@endfor
