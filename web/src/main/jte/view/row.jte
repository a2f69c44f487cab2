@import dev.procession.web.view.ViewTable
@import java.util.List
@param ViewTable table
@param List<ViewTable.Entry> row
<tr>
  <th scope="row">@template.view.entry(row.get(0))</th>
  @for(int index = 1; index < row.size(); index++)
    <td class="${table.headings().get(index).amount() ? "amount" : ""} ${row.get(index).tone()}"
      >@template.view.entry(row.get(index))</td>
  @endfor
</tr>
