@import dev.procession.ejb.analysis.Summary
@import dev.procession.ejb.user.Role
@import dev.procession.ejb.user.User
@import dev.procession.engine.kpi.Period
@import dev.procession.web.kpi.KpiPages
@import dev.procession.web.kpi.Headline
@import dev.procession.web.kpi.PeriodChoice
@import dev.procession.web.kpi.Tiles
@import dev.procession.web.page.Links
@import dev.procession.engine.wording.Wording
@import java.util.List
@import java.util.Locale
@param KpiPages.DashboardView page
@param User user
!{Summary summary = page.figures().summary(); String process = page.model().process();}
!{List<Headline> attention = page.figures().needingAttention(); String all = Links.instances(process);}
@template.part.frame(title = page.model().title(), user = user, content = @`
  @template.part.live(heading = page.model().title(), freshness = page.freshness(), controls = @`
    @template.part.tabs(process, "Dashboard", page.picker().query())
    @template.part.periods(picker = page.picker(), model = page.model(), own = "Each KPI's own", last = @`
      @if(user.is(Role.EDITOR))
        <a class="button last" href="${Links.editor(process)}">Add a KPI</a>
      @endif
    `)
  `, content = @`
    @if(page.building() != null)
      !{long built = Math.min(page.building().built(), summary.instances());}
      @template.part.notice(tone = "info", content = @`
        <b>Version ${page.building().version()} is being computed:</b>
        ${Wording.number(built)} of ${Wording.count(summary.instances(), "instance")} so far.
        Its figures appear once it is complete.
        <progress value="${built}" max="${summary.instances()}" aria-label="Computed"></progress>
      `)
    @endif
    @if(!attention.isEmpty())
      @template.part.notice(tone = attention.get(0).tone(), content = @`
        <ul class="attention">
          @for(Headline headline : attention)
            <li class="${headline.tone()}">
              <a href="#kpi-${headline.kpi().name()}">${headline.kpi().title()}</a>
              is ${headline.verdict().toLowerCase(Locale.ROOT)}: ${headline.text()}
            </li>
          @endfor
        </ul>
      `)
    @endif
    @if(summary.parked() > 0)
      @template.part.notice(tone = "warning", content = @`
        <a href="${Links.with(all, "status", "parked")}">${Wording.count(summary.parked(), "parked instance")}</a>.
        From the event that failed, their events are not in these figures.
      `)
    @endif
    <section class="all-time" id="all-time">
      <h2>All time <span class="quiet">· whichever period is picked</span></h2>
      <dl class="figures">
        <div><dt>Instances</dt><dd><a href="${all}">${Wording.number(summary.instances())}</a></dd></div>
        <div>
          <dt>Running</dt>
          <dd><a href="${Links.with(all, "status", "running")}">${Wording.number(summary.running())}</a></dd>
        </div>
        @template.part.openAlerts(process, page.openAlerts())
        <div>
          <dt>Events</dt>
          <dd><a href="${Links.with(all, "sort", "-events")}">${Wording.number(summary.events())}</a></dd>
        </div>
        <div>
          <dt>Variants</dt>
          <dd><a href="${Links.map(process)}#variants">${Wording.number(summary.variants())}</a></dd>
        </div>
        <div title="From an instance's first event to its last">
          <dt>Median span</dt>
          !{String median = Headline.marked(Wording.duration(summary.span().median()), summary.span().approximate());}
          <dd><a href="${Links.with(all, "sort", "-span")}">${median}</a></dd>
        </div>
      </dl>
    </section>
    !{Period picked = page.picker().choice().period();}
    <h2 id="picked">
      KPIs <span class="quiet">· ${picked == null ? "each in its own period" : PeriodChoice.words(picked, page.model().zone())}</span>
    </h2>
    <div class="tiles ${page.activities() == null ? "" : "wide"}">
      @for(Tiles.Tile tile : page.figures().tiles())
        @template.part.tile(tile, page.picker().query())
      @endfor
    </div>
    @if(page.activities() != null)
      <div class="tiles halves">
        <section class="card stack">
          <h2>${page.activities().timeTitle()} <span class="quiet">· All time</span></h2>
          @template.part.bars(page.activities().times())
        </section>
        <section class="card stack">
          <h2>How often each activity was done <span class="quiet">· All time</span></h2>
          @template.part.bars(page.activities().counts())
        </section>
      </div>
    @endif
  `)
  @template.part.charts()
`)
