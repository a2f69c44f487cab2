@import dev.procession.ejb.user.User
@import dev.procession.engine.wording.Wording
@import dev.procession.web.filter.FilterBar
@import dev.procession.web.map.Bottleneck
@import dev.procession.web.map.Drawing
@import dev.procession.web.map.MapControls
@import dev.procession.web.map.MapMode
@import dev.procession.web.map.MapPage
@import dev.procession.web.page.Links
@param MapPage.MapView page
@param User user
!{FilterBar bar = page.bar(); MapPage.Figures figures = page.figures(); MapControls controls = page.controls();}
@template.part.frame(title = "Map · " + bar.model().title(), user = user, content = @`
  <link rel="stylesheet" href="/assets/map.css">
  <script type="module" src="/assets/map.js"></script>
  @template.part.live(heading = bar.model().title(), freshness = page.freshness(), controls = @`
    @template.part.tabs(bar, "Map")
    @template.part.filterBar(bar = bar)
    <form class="row sliders" hx-get="${Links.map(bar.process())}" hx-trigger="input delay:150ms"
          hx-sync="#poll:replace" hx-select="#live" hx-select-oob="#periods,#filter-bar" hx-target="#live"
          hx-swap="outerHTML" hx-replace-url="true" autocomplete="off">
      @template.part.hiddenParameters(Links.with(bar.links().query(), "cursor", page.cursor()))
      <div class="choices" role="radiogroup" aria-label="Measure">
        @for(MapMode mode : MapMode.values())
          @if(mode != MapMode.DIFFERENCE || !bar.filter().isEmpty())
            <label>
              <input class="unseen" type="radio" name="by" value="${mode.parameter()}"
                     checked="${mode == controls.mode()}">${mode.label()}
            </label>
          @endif
        @endfor
      </div>
      <label>Activities
        <input type="range" name="activities" min="1" max="${controls.mostActivities()}"
               value="${controls.activities()}">
      </label>
      <label>Paths <input type="range" name="paths" min="0" max="100" step="5" value="${controls.paths()}"></label>
    </form>
  `, content = @`
    <div hidden id="slider-state" data-activities="${controls.activities()}"
         data-most-activities="${controls.mostActivities()}" data-paths="${controls.paths()}"></div>
    @template.part.factsState(bar)
    @if(figures != null && bar.counts().chosen() == 0)
      <p class="card empty">
        ${bar.filter().isEmpty() ? "The map appears with the first event." : "No instance matches the filter."}
      </p>
    @elseif(figures != null)
      !{MapPage.Picture picture = figures.picture();}
      !{Bottleneck bottleneck = picture == null ? null : picture.bottleneck();}
      @if(bottleneck != null)
        @template.part.bottleneck(bottleneck)
      @endif
      <div class="columns variants-last ${figures.isWide() ? "wide-map" : ""}">
        <section class="card stack">
          @if(picture == null)
            @template.part.difference(figures.difference())
          @else
            !{Drawing drawing = picture.drawing();}
            <div class="legend">
              <p class="quiet">
                ${Wording.number(drawing.boxes().size())} of ${Wording.number(picture.map().nodes().size())} activities
                and ${Wording.number(drawing.innerPaths())} of ${Wording.count(picture.map().edges().size(), "path")}.
                ${controls.mode().legend()}
              </p>
              @template.part.csv(figures.links().api("map"), "The map")
            </div>
            @template.part.drawing(drawing, "Process map")
          @endif
        </section>
        @template.part.variants(variants = figures.variants(), links = figures.links(), first = page.cursor() == null)
      </div>
    @endif
  `)
`)
