@import dev.procession.ejb.analysis.TimedVariant
@import dev.procession.ejb.user.User
@import dev.procession.engine.wording.Wording
@import dev.procession.web.filter.FilterBar
@import dev.procession.web.map.Drawing
@import dev.procession.web.map.MapPage
@import dev.procession.web.page.Links
@param MapPage.MapView page
@param User user
!{FilterBar bar = page.bar(); String process = bar.process(); MapPage.Figures figures = page.figures();}
!{MapPage.Controls controls = page.controls();}
@template.part.frame(title = "Map · " + bar.model().title(), user = user, content = @`
  <link rel="stylesheet" href="/assets/map.css">
  @template.part.live(heading = bar.model().title(), freshness = page.freshness(), controls = @`
    @template.part.tabs(bar, "Map")
    @template.part.filterBar(bar = bar)
    <form class="row sliders" hx-get="${Links.map(process)}" hx-trigger="input delay:150ms"
          hx-sync="#poll:replace" hx-select="#live" hx-target="#live" hx-swap="outerHTML" hx-replace-url="true">
      @template.part.hiddenParameters(bar.links().query())
      <div class="choices" role="radiogroup" aria-label="Measure">
        <label>
          <input class="unseen" type="radio" name="by" value="frequency" checked="${!controls.byTime()}">Frequency
        </label>
        <label><input class="unseen" type="radio" name="by" value="time" checked="${controls.byTime()}">Time</label>
      </div>
      <label>Activities
        <input type="range" name="activities" min="1" max="${controls.mostActivities()}"
               value="${controls.activities()}">
      </label>
      <label>Paths <input type="range" name="paths" min="0" max="100" step="5" value="${controls.paths()}"></label>
      <label><input type="checkbox" id="fit" checked> Fit to the page</label>
    </form>
  `, content = @`
    @template.part.factsState(bar)
    @if(figures != null)
    !{Drawing drawing = figures.drawing();}
    @if(drawing.bottleneck() != null)
      <p class="notice bad" id="bottleneck">
        <b>▲&nbsp;Bottleneck</b>
        <span><a href="${drawing.bottleneck().link()}">${drawing.bottleneck().subject()}</a> ${drawing.bottleneck().text()}</span>
      </p>
    @endif
    <div class="columns variants-last">
      <section class="card stack">
        <p class="quiet">
          ${Wording.number(drawing.boxes().size())} of ${Wording.number(figures.map().nodes().size())} activities and
          ${Wording.number(drawing.arrows().stream().filter(arrow -> !arrow.kind().equals("outer")).count())} of
          ${Wording.count(figures.map().edges().size(), "path")}.
          Numbers are ${controls.byTime() ? "average times" : "how often each was taken"}.
        </p>
        <div class="canvas scrolls" id="canvas">
          @if(drawing.boxes().isEmpty())
            <p class="empty">The map appears with the first event.</p>
          @else
            @template.part.drawing(drawing, figures.links())
          @endif
        </div>
      </section>
      <aside class="card stack" id="variants">
        <h2>Variants <span class="quiet">· commonest first</span></h2>
        @for(TimedVariant variant : figures.variants().items())
          <a class="variant" href="${figures.links().variant(variant.id()).instances()}">
            <p>
              <b>${Wording.count(variant.instances(), "instance")}</b>
              <span class="quiet">${Wording.percent(variant.instances(), bar.counts().chosen())}</span>
            </p>
            <ol>
              @for(String activity : variant.activities().stream().limit(24).toList())
                <li>${activity}</li>
              @endfor
              @if(variant.activities().size() > 24)
                <li>and more</li>
              @endif
            </ol>
          </a>
        @endfor
        @template.part.pager(bar.address(), figures.first(), figures.variants().next())
      </aside>
    </div>
    @endif
  `)
`)
