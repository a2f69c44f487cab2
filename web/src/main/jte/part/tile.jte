@import dev.procession.engine.model.filter.Fields
@import dev.procession.web.http.Json
@import dev.procession.web.kpi.Headline
@import dev.procession.web.kpi.Tiles
@import dev.procession.web.kpi.Trend
@param Tiles.Tile tile
!{Headline headline = tile.headline(); Trend trend = tile.trend();}
<section class="card tile ${headline.tone()}" id="kpi-${headline.kpi().name()}">
  <h2><a href="${headline.page()}">${headline.kpi().title()}</a></h2>
  @template.part.kpiValue(tile)
  @if(trend != null)
    <figure class="trend">
      <div data-trend="${Json.write(trend)}">
        <div class="chart" id="chart-${headline.kpi().name().replace('@', '-')}" hx-preserve
             aria-hidden="true"></div>
      </div>
      <figcaption>
        <span>By ${trend.step()} from ${trend.labels().get(0)}</span>
        <span class="amount">Peak ${trend.peak()}</span>
      </figcaption>
    </figure>
  @endif
  @template.part.outside(tile.outside())
  @for(Tiles.Breakdown breakdown : tile.breakdowns())
    <h3>By ${Fields.words(breakdown.dimension())}</h3>
    @template.part.breakdown(breakdown)
  @endfor
</section>
