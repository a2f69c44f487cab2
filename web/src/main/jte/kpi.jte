@import dev.procession.ejb.user.Role
@import dev.procession.ejb.user.User
@import dev.procession.engine.kpi.CalendarUnit
@import dev.procession.engine.kpi.Kpi
@import dev.procession.engine.kpi.StandardKpis
@import dev.procession.engine.model.Model
@import dev.procession.engine.model.filter.Fields
@import dev.procession.engine.wording.Wording
@import dev.procession.web.filter.FilterBar
@import dev.procession.web.http.Json
@import dev.procession.web.kpi.Headline
@import dev.procession.web.kpi.KeptView
@import dev.procession.web.kpi.KpiPages
@import dev.procession.web.kpi.Tiles
@import dev.procession.web.kpi.Trend
@import dev.procession.web.page.Links
@import java.util.Locale
@param KpiPages.KpiView page
@param User user
!{FilterBar bar = page.bar(); Model model = bar.model(); Kpi kpi = page.kpi(); Tiles.Tile tile = page.tile();}
@template.part.frame(title = kpi.title() + " · " + model.title(), user = user, content = @`
  <nav class="trail" aria-label="Breadcrumb">
    <a href="${bar.links().to(Links.dashboard(model.process()))}">${model.title()}</a> /
  </nav>
  @template.part.live(heading = kpi.title(), freshness = page.freshness(), controls = @`
    @template.part.tabs(bar, "")
    @template.part.filterBar(bar = bar, own = "Its own", last = @`
      @if(user.is(Role.EDITOR))
        <a class="button last" href="${Links.with(Links.editor(model.process()), "kpi", kpi.name())}"
           >${model.declaresKpi(kpi.name()) || StandardKpis.has(kpi.name()) ? "Change the target" : "Change this KPI"}</a>
      @endif
    `)
  `, content = @`
    @template.part.factsState(bar)
    @if(tile != null)
      !{Headline headline = tile.headline(); Trend trend = tile.trend();}
      <section class="card tile large ${headline.tone()}">
        <div class="heading">
          <div>
            @template.part.kpiValue(tile)
            !{KeptView kept = headline.kept();}
            @if(kept != null && !kept.words().equals(kpi.title()))
              <p class="note">${kept.words()}</p>
            @endif
            @if(model.hides(kpi))
              <p class="note">Hidden from the dashboard and the overview</p>
            @endif
            <p class="parts next-steps">
              @if(kept != null)
                <a href="${kept.address(user.is(Role.EDITOR) ? kpi.name() : null)}">Open in Explore</a>
              @endif
              <a href="${headline.explored(null)}">Break it down by anything</a>
              <a href="${headline.explained()}">What sets these instances apart?</a>
            </p>
          </div>
          @if(trend != null && tile.steps().size() > 1)
            <nav class="choices" aria-label="Step">
              @for(CalendarUnit unit : tile.steps())
                !{String step = unit.name().toLowerCase(Locale.ROOT);}
                <a href="${Links.with(bar.address(), "step", step)}"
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
          !{String heading = "By " + Fields.words(breakdown.dimension());}
          <section class="card stack">
            <div class="heading">
              <h2>${heading}</h2>
              @template.part.csv(Links.with(headline.route(), "by", breakdown.dimension()), heading)
            </div>
            @template.part.breakdown(breakdown)
          </section>
        @endfor
        @if(trend != null)
          <section class="card stack">
            <div class="heading">
              <h2>By ${trend.step()}</h2>
              @template.part.csv(Links.with(headline.route(), "step", trend.step()), "By " + trend.step())
            </div>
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
    @endif
  `)
  @template.part.charts()
`)
