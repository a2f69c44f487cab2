@import dev.procession.web.view.ViewTable
@param ViewTable.Entry cell
@if(cell.link() == null)${cell.text()}@else<a href="${cell.link()}">${cell.text()}</a>@endif
