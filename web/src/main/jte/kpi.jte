@import dev.procession.ejb.user.Role
@import dev.procession.ejb.user.User
@import dev.procession.engine.kpi.Kpi
@import dev.procession.engine.kpi.CalendarUnit
@import dev.procession.engine.model.Model
@import dev.procession.web.http.Json
@import dev.procession.web.kpi.Headline
@import dev.procession.web.kpi.KpiPages
@import dev.procession.web.kpi.Tiles
@import dev.procession.web.kpi.Trend
@import dev.procession.web.page.Links
@import dev.procession.engine.wording.Wording
@import java.util.Locale
@param KpiPages.KpiView page
@param User user
!{Tiles.Tile tile = page.tile(); Headline headline = tile.headline(); Trend trend = tile.trend();}
!{Model model = headline.model(); Kpi kpi = headline.kpi();}
@template.part.frame(title = kpi.title() + " · " + model.title(), user = user, content = @`
  <nav class="trail" aria-label="Breadcrumb">
    <a href="${Links.dashboard(model.process()) + page.picker().query()}">${model.title()}</a> /
  </nav>
  @template.part.live(heading = kpi.title(), freshness = page.freshness(), controls = @`
    @template.part.periods(picker = page.picker(), model = model, own = "Its own", last = @`
      @if(user.is(Role.EDITOR) && !kpi.name().startsWith("@"))
        <a class="button last" href="${Links.with(Links.editor(model.process()), "kpi", kpi.name())}"
        >${model.declaresKpi(kpi.name()) ? "Change the target" : "Change this KPI"}</a>
      @endif
    `)
  `, content = @`
    <section class="card tile large ${headline.tone()}">
      <div class="heading">
        <div>@template.part.kpiValue(tile)</div>
        @if(trend != null && tile.steps().size() > 1)
          <nav class="choices" aria-label="Step">
            @for(CalendarUnit unit : tile.steps())
              !{String step = unit.name().toLowerCase(Locale.ROOT);}
              <a href="${Links.with(page.picker().address(), "step", step)}"
                 aria-current="${step.equals(trend.step()) ? "true" : null}">${Wording.label(step)}</a>
            @endfor
          </nav>
        @endif
      </div>
      @if(trend != null)
        <figure class="trend">
          <div data-trend="${Json.write(trend)}" data-large>
            <div class="chart" id="chart" hx-preserve aria-hidden="true"></div>
          </div>
        </figure>
      @endif
      @template.part.outside(tile.outside())
    </section>
    <div class="tiles halves top">
      @for(Tiles.Breakdown breakdown : tile.breakdowns())
        <section class="card stack">
          <h2>By ${Wording.words(breakdown.dimension())}</h2>
          @template.part.bars(breakdown.bars())
        </section>
      @endfor
      @if(trend != null)
        <section class="card stack">
          <h2>By ${trend.step()}</h2>
          <dl class="pairs scrolls" id="points">
            @for(int index = trend.labels().size() - 1; index >= 0; index--)
              <div>
                <dt>${trend.labels().get(index)}</dt>
                <dd><a href="${trend.links().get(index)}">${trend.texts().get(index)}</a></dd>
              </div>
            @endfor
          </dl>
        </section>
      @endif
    </div>
  `)
  @template.part.charts()
`)
