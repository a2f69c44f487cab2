@import dev.procession.engine.wording.Wording
@import dev.procession.web.explore.GroupRow
@import dev.procession.web.explore.GroupTable
@import java.util.List
@param GroupTable table
@param GroupRow row
<%-- The cells of a row's figures. --%>
@for(boolean earlier : table.before() == null ? List.of(false) : List.of(false, true))
  !{long instances = earlier ? row.instancesBefore() : row.instances();}
  !{String value = table.headline().text(earlier ? row.before() : row.value());}
  <td class="amount">@if(instances == 0)${value}@else<a href="${table.behind(row, earlier)}">${value}</a>@endif</td>
  @if(table.hasCounts())
    <td class="amount count">@if(instances == 0)${0}@else<a href="${table.counted(row, earlier)}">${Wording.number(instances)}</a>@endif</td>
  @endif
@endfor
@if(table.before() != null)
  <td class="amount change"><span class="${table.tone(row)}">${table.change(row)}</span> <small>${table.relativeChange(row)}</small></td>
@endif
