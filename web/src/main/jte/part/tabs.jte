@import dev.procession.web.filter.FilterBar
@import dev.procession.web.filter.FilterLinks
@import dev.procession.web.page.Links
@import dev.procession.web.view.ViewLinks
@param FilterBar bar
@param String current
!{String process = bar.process(); FilterLinks links = bar.links();}
<nav class="tabs" id="tabs" aria-label="Process">
  @template.part.tab(links.tab(bar.model(), Links.dashboard(process)), "Dashboard", current)
  @template.part.tab(links.tab(bar.model(), Links.queue(process)), "Work queue", current)
  @template.part.tab(links.tab(bar.model(), new ViewLinks(process).all()), "Views", current)
  @template.part.tab(links.tab(bar.model(), Links.explore(process)), "Explore", current)
  @template.part.tab(links.tab(bar.model(), Links.map(process)), "Map", current)
  @template.part.tab(links.tab(bar.model(), Links.diagram(process)), "Diagram", current)
  @if(bar.model().conformance().isOn())
    @template.part.tab(links.tab(bar.model(), Links.conformance(process)), "Conformance", current)
  @endif
  @template.part.tab(links.tab(bar.model(), Links.explain(process)), "Explain", current)
  @template.part.tab(links.tab(bar.model(), Links.instances(process)), "Instances", current)
  @if(!bar.model().links().isEmpty())
    @template.part.tab(links.tab(bar.model(), Links.links(process)), "Links", current)
  @endif
</nav>
