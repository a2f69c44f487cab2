@import dev.procession.engine.model.filter.Fields
@import dev.procession.engine.wording.Wording
@import dev.procession.web.explore.ExplorePage
@import dev.procession.web.explore.GroupRow
@import dev.procession.web.explore.GroupTable
@import dev.procession.web.explore.RowOrder
@import dev.procession.web.filter.FilterBar
@import dev.procession.web.kpi.Headline
@param FilterBar bar
@param ExplorePage.Grouped grouped
!{GroupTable table = grouped.table(); RowOrder order = table.order(); Headline headline = table.headline();}
!{String valueHeading = table.before() == null ? headline.kpi().title() : headline.period();}
<div class="heading" id="table">
  <h2>${table.by().isEmpty() ? "In all" : Wording.count(table.rows().size(), "row")}</h2>
  <p class="quiet">
    @if(table.countsOpen())
      Open instances are counted at the end of the period.
    @endif
    @if(table.before() == null)
      ${table.whyNotCompared()}
    @elseif(table.before().partial())
      This period is still going on, so it is held against as much of the one before.
    @endif
    @template.part.csv(bar.address(), table.title())
  </p>
</div>
@if(table.total().instances() + table.total().instancesBefore() == 0)
  <p class="card empty">No instance counts towards this measure under this filter and period.</p>
@else
  <div class="card table scrolls groups" id="rows" role="region" aria-label="${table.title()}" tabindex="0">
    <table>
      <thead>
        <tr>
          @for(int index = 0; index < table.by().size(); index++)
            @template.explore.heading(bar, order, RowOrder.DIMENSIONS.get(index), Fields.label(table.by().get(index)))
          @else
            <td></td>
          @endfor
          @template.explore.heading(bar, order, "value", valueHeading)
          @if(table.hasCounts())
            @template.explore.heading(bar, order, "instances", "Instances")
          @endif
          @if(table.before() != null)
            @template.explore.heading(bar, order, "before", table.earlier())
            @if(table.hasCounts())
              @template.explore.heading(bar, order, "instancesBefore", "Instances then")
            @endif
            @template.explore.heading(bar, order, "change", "Change")
          @endif
          <th scope="col"><span class="unseen">Filter</span></th>
        </tr>
      </thead>
      <tbody>
        @for(GroupRow row : grouped.rows().items())
          <tr>
            @for(int index = 0; index < row.members().size(); index++)
              <th scope="row">${table.member(index, row.members().get(index))}</th>
            @endfor
            @template.explore.figures(table, row)
            <td>@template.part.narrow(table.narrowed(row), table.name(row))</td>
          </tr>
        @endfor
      </tbody>
      <tfoot>
        <tr>
          <th scope="row" colspan="${Math.max(1, table.by().size())}">Total</th>
          @template.explore.figures(table, table.total())
          <td></td>
        </tr>
      </tfoot>
    </table>
  </div>
  @template.part.pager(bar.address(), grouped.first(), grouped.rows().next())
@endif
