@import dev.procession.engine.conformance.Diagram
@import dev.procession.engine.event.DefinitionEvent
@import dev.procession.web.diagram.ShownDiagram
@import dev.procession.web.filter.FilterBar
@import dev.procession.web.page.Links
@import java.util.List
@param FilterBar bar
@param ShownDiagram shown
!{List<Diagram> all = bar.model().conformance().diagrams();}
!{boolean chosen = Links.multimap(bar.address()).containsKey(DefinitionEvent.ATTRIBUTE);}
@if(all.size() > 1)
  <div class="row" id="versions">
    <nav class="choices" aria-label="Version">
      <a href="${Links.with(bar.address(), DefinitionEvent.ATTRIBUTE, null)}" aria-current="${chosen ? null : "true"}">All versions</a>
      @for(int index = all.size() - 1; index >= 0; index--)
        !{Diagram each = all.get(index);}
        <a href="${Links.with(bar.address(), DefinitionEvent.ATTRIBUTE, each.definition())}"
           aria-current="${chosen && each.equals(shown.diagram()) ? "true" : null}">${each.title()}</a>
      @endfor
    </nav>
    @if(!chosen)
      <p class="quiet">Each instance is checked against its own version. The diagram is that of the newest.</p>
    @endif
  </div>
@endif
