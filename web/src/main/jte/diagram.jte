@import dev.procession.ejb.user.User
@import dev.procession.engine.wording.Wording
@import dev.procession.web.bpmn.Overlay
@import dev.procession.web.diagram.DiagramMode
@import dev.procession.web.diagram.DiagramPage
@import dev.procession.web.diagram.ShownDiagram
@import dev.procession.web.filter.FilterBar
@import dev.procession.web.page.Links
@param DiagramPage.View page
@param User user
!{FilterBar bar = page.bar(); ShownDiagram shown = page.diagram(); DiagramPage.Figures figures = page.figures();}
@template.part.frame(title = "Diagram · " + bar.model().title(), user = user, content = @`
  @template.diagram.assets()
  @template.part.live(heading = bar.model().title(), freshness = page.freshness(),
                      layout = "diagrams-" + bar.model().conformance().diagrams().size(), controls = @`
    @template.part.tabs(bar, "Diagram")
    @if(shown == null)
      @template.diagram.none(bar.process(), user)
    @else
      @template.part.filterBar(bar = bar)
      @template.diagram.versions(bar, shown)
    @endif
  `, content = @`
    @if(shown != null)
      @template.part.factsState(bar)
      @if(figures != null && figures.bottleneck() != null)
        @template.part.bottleneck(figures.bottleneck())
      @endif
      <section class="card stack">
        <div class="card-head">
          <%-- Swapped in place, so that the drawing stays where the reader has moved it. --%>
          <nav class="choices" aria-label="Show" hx-boost="true" hx-sync="#poll:replace" hx-select="#live"
               hx-select-oob="#periods,#filter-bar,#versions" hx-target="#live" hx-swap="outerHTML show:none"
               hx-replace-url="true">
            @for(DiagramMode mode : DiagramMode.values())
              <a id="show-${mode.name()}" href="${Links.with(bar.address(), DiagramMode.PARAMETER, mode.word())}"
                 aria-current="${mode == page.mode() ? "true" : null}">${Wording.label(mode.word())}</a>
            @endfor
          </nav>
          <p class="quiet">
            ${page.mode().legend()}
            @if(figures != null && figures.counts().share() != null)
              <a id="share" href="${bar.links().to(Links.conformance(bar.process()))}"
                >${Wording.exact(figures.counts().share())}% conform.</a>
            @endif
          </p>
          @template.part.csv(bar.links().to("/api" + Links.diagram(bar.process()) + "/elements"), "The elements")
        </div>
        @if(figures != null && figures.counts().instances() == 0)
          <p class="quiet">
            ${bar.filter().isEmpty() ? "Figures appear with the first event." : "No instance matches the filter."}
          </p>
        @endif
        @template.diagram.sheets(sheets = page.sheets(), overlay = figures == null ? Overlay.NONE : figures.overlay())
      </section>
      @if(figures != null)
        @template.diagram.limits(shown, figures.counts(), figures.links())
        @template.diagram.names(shown, figures)
      @endif
    @endif
  `)
`)
