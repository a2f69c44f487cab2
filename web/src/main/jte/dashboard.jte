@import dev.procession.ejb.user.Role
@import dev.procession.ejb.user.User
@import dev.procession.engine.model.filter.Periods
@import dev.procession.engine.wording.Wording
@import dev.procession.web.filter.FilterBar
@import dev.procession.web.kpi.Headline
@import dev.procession.web.kpi.KpiPages
@import dev.procession.web.kpi.Tiles
@import dev.procession.web.page.Links
@import java.util.List
@param KpiPages.DashboardView page
@param User user
!{FilterBar bar = page.bar(); String title = bar.model().title(); KpiPages.Figures figures = page.figures();}
@template.part.frame(title = title, user = user, content = @`
  @template.part.live(heading = title, freshness = page.freshness(), controls = @`
    @template.part.tabs(bar, "Dashboard")
    @template.part.filterBar(bar = bar, own = "Each KPI's own", last = @`
      @if(user.is(Role.EDITOR))
        <a class="button last" href="${Links.editor(bar.process())}">Add a KPI</a>
      @endif
    `)
  `, content = @`
    @template.part.factsState(bar)
    @if(bar.lacksEnd() && page.building() == null)
      @template.part.noEnd(bar.process(), user)
    @endif
    @if(page.building() != null)
      !{long built = Math.min(page.building().built(), page.instances());}
      @template.part.notice(tone = "info", content = @`
        <b>Version ${page.building().version()} is being computed:</b>
        ${Wording.number(built)} of ${Wording.count(page.instances(), "instance")} so far.
        Its figures appear once it is complete.
        <progress value="${built}" max="${page.instances()}" aria-label="Computed"></progress>
      `)
    @endif
    @if(figures != null)
      !{List<Headline> attention = figures.needingAttention();}
      @if(!attention.isEmpty())
        @template.part.notice(tone = attention.get(0).tone(), content = @`
          <ul class="attention">
            @for(Headline headline : attention)
              <li class="${headline.tone()}">
                <a href="#kpi-${headline.kpi().name()}">${headline.kpi().title()}</a>
                ${headline.report()}
              </li>
            @endfor
          </ul>
        `)
      @endif
      @template.part.summary(bar, figures.summary(), page.openAlerts())
      <h2 id="picked">
        KPIs <span class="quiet">· ${bar.period() == null ? "each in its own period" : Periods.words(bar.period(), bar.model().zone())}</span>
      </h2>
      <div class="tiles ${figures.activities() == null ? "" : "wide"}">
        @for(Tiles.Tile tile : figures.tiles())
          @template.part.tile(tile)
        @endfor
        @if(figures.byAge() != null && !figures.byAge().bars().isEmpty())
          @template.queue.byAge(figures.byAge())
        @endif
      </div>
      !{long hidden = bar.model().allKpis().stream().filter(bar.model()::hides).count();}
      @if(hidden > 0 && user.is(Role.EDITOR))
        <p class="on-screen"><a href="${Links.editor(bar.process())}#hidden-kpis">${Wording.count(hidden, "hidden KPI")}</a></p>
      @endif
      @if(figures.activities() != null)
        <div class="tiles halves">
          <section class="card stack">
            <h2>${figures.activities().timeTitle()}</h2>
            @template.part.bars(figures.activities().times())
          </section>
          <section class="card stack">
            <h2>How often each activity was done</h2>
            @template.part.bars(figures.activities().counts())
          </section>
        </div>
      @endif
    @endif
  `)
  @template.part.charts()
`)
