@import dev.procession.web.view.ViewTable
@import java.util.List
@param ViewTable table
<section class="stack view-table">
  <div>
    <h2><a href="${table.address()}">${table.title()}</a></h2>
    <p class="quiet">${table.scope()}</p>
  </div>
  @for(String warning : table.warnings())
    @template.part.notice(tone = "warning", content = @`${warning}`)
  @endfor
  @if(table.isEmpty())
    <p class="card empty">No instance matches.</p>
  @else
    <div class="card table" role="region" aria-label="${table.title()}" tabindex="0">
      <table>
        <thead>
          <tr>
            @for(ViewTable.Heading heading : table.headings())
              <th scope="col" class="${heading.amount() ? "amount" : null}">${heading.text()}</th>
            @endfor
          </tr>
        </thead>
        <tbody>
          @for(List<ViewTable.Entry> row : table.rows())
            @template.view.row(table, row)
          @endfor
        </tbody>
        @if(!table.total().isEmpty())
          <tfoot>@template.view.row(table, table.total())</tfoot>
        @endif
      </table>
    </div>
    @if(!table.cut().isEmpty())
      <p class="quiet">${table.cut()} <a href="${table.address()}">Show all</a></p>
    @endif
  @endif
</section>
