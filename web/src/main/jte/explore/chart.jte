@import dev.procession.web.explore.ExplorePage
@import dev.procession.web.explore.GroupTable
@import dev.procession.web.http.Json
@import dev.procession.web.kpi.Tiles
@import dev.procession.web.kpi.Trend
@param ExplorePage.Grouped grouped
!{GroupTable table = grouped.table(); Tiles.Tile tile = grouped.tile(); Trend trend = tile.trend();}
!{boolean charted = !table.rows().isEmpty();}
<div class="${charted ? "overview-and-chart" : null}">
  <section class="card tile ${charted ? "" : "large"}" id="overall">
    <h2>${tile.headline().kpi().title()}</h2>
    @template.part.kpiValue(tile)
    @if(trend != null)
      <figure class="trend">
        <div data-trend="${Json.write(trend)}" data-large>
          <div class="chart" id="chart" hx-preserve aria-hidden="true"></div>
        </div>
        <figcaption>By ${trend.step()}</figcaption>
      </figure>
    @endif
    @template.part.outside(tile.outside())
  </section>
  @if(charted && table.by().size() == 1)
    @template.explore.bars(table, grouped.bars())
  @elseif(charted)
    @template.explore.grid(table, grouped.grid())
  @endif
</div>
