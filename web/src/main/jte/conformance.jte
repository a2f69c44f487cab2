@import dev.procession.ejb.analysis.ConformanceCounts
@import dev.procession.ejb.user.User
@import dev.procession.engine.wording.Wording
@import dev.procession.web.diagram.ConformancePage
@import dev.procession.web.diagram.DiagramLinks
@import dev.procession.web.diagram.ShownDiagram
@import dev.procession.web.filter.FilterBar
@import dev.procession.web.http.Json
@import dev.procession.web.kpi.Trend
@import dev.procession.web.map.MapLinks
@import dev.procession.web.page.Links
@param ConformancePage.View page
@param User user
!{FilterBar bar = page.bar(); ShownDiagram shown = page.diagram(); ConformancePage.Figures figures = page.figures();}
@template.part.frame(title = "Conformance · " + bar.model().title(), user = user, content = @`
  <link rel="stylesheet" href="/assets/diagram.css">
  @template.part.charts()
  @template.part.live(heading = bar.model().title(), freshness = page.freshness(),
                      layout = "diagrams-" + bar.model().conformance().diagrams().size(), controls = @`
    @template.part.tabs(bar, "Conformance")
    @if(shown == null)
      @template.diagram.none(bar.process(), user)
    @else
      @template.part.filterBar(bar = bar)
      @template.diagram.versions(bar, shown)
    @endif
  `, content = @`
    @if(shown != null)
      @template.part.factsState(bar)
    @endif
    @if(figures != null)
      !{ConformanceCounts counts = figures.counts(); DiagramLinks links = figures.links(); Trend trend = figures.trend();}
      !{MapLinks.Target deviating = links.where("conforms=no");}
      @if(bar.lacksEnd())
        @template.part.noEnd(bar.process(), user, "so steps that are missing at its end are not found")
      @endif
      <section class="card stack" id="conformance">
        <dl class="figures">
          <div>
            <dt>Share that conforms</dt>
            <dd>${counts.share() == null ? Wording.ABSENT : Wording.exact(counts.share()) + "%"}</dd>
          </div>
          <div>
            <dt>Conforming</dt>
            <dd><a href="${links.where("conforms=yes").instances()}">${Wording.number(counts.conforming())}</a></dd>
          </div>
          <div><dt>Deviating</dt><dd><a href="${deviating.instances()}">${Wording.number(counts.deviating())}</a></dd></div>
          <div>
            <dt>Deviations</dt>
            <dd><a href="${Links.with(deviating.instances(), "sort", "-deviations")}">${Wording.number(counts.deviations())}</a></dd>
          </div>
        </dl>
        @if(trend != null)
          <figure class="trend">
            <div data-trend="${Json.write(trend)}" data-large>
              <div class="chart" id="chart" hx-preserve aria-hidden="true"></div>
            </div>
            <figcaption>The percentage that conforms, by the ${trend.step()} in which instances started</figcaption>
          </figure>
        @endif
      </section>
      <section class="card stack" id="deviations">
        <div class="card-head">
          <h2>Skipped and extra steps</h2>
          @if(!figures.items().items().isEmpty())
            <a href="${links.on(Links.explain(bar.process()), deviating)}">Explain all that deviate</a>
            @template.part.csv(bar.links().to("/api" + Links.conformance(bar.process())), "The deviations")
          @endif
        </div>
        @if(figures.items().items().isEmpty())
          <p class="quiet">${counts.instances() == 0 ? "There is no instance to check." : "None has been found."}</p>
        @else
          @template.diagram.deviations(page, figures)
        @endif
      </section>
      @template.diagram.limits(shown, counts, links)
    @endif
  `)
`)
