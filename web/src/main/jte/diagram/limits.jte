@import dev.procession.ejb.analysis.ConformanceCounts
@import dev.procession.engine.bpmn.FlowNode
@import dev.procession.engine.conformance.Approximation
@import dev.procession.engine.wording.Wording
@import dev.procession.web.diagram.DiagramLinks
@import dev.procession.web.diagram.ShownDiagram
@import dev.procession.web.page.Links
@import java.util.Collection
@import java.util.List
@import java.util.Map
@param ShownDiagram shown
@param ConformanceCounts counts
@param DiagramLinks links
!{Map<Approximation, Collection<FlowNode>> loose = shown.check().approximations();}
!{List<String> flaws = shown.check().flaws(); boolean ends = shown.check().hasRun();}
@if(!flaws.isEmpty() || counts.undecided() + counts.unaligned() > 0 || !loose.isEmpty())
  <section class="card stack" id="limits">
    <h2>Limits of this check</h2>
    <ul class="remarks">
      @for(String flaw : flaws)
        <li><b>${flaw}</b></li>
      @endfor
      @if(counts.undecided() > 0)
        <li>
          <a href="${links.where("conforms=(none)").instances()}">${Wording.count(counts.undecided(), "instance")} undecided</a>,
          and left out of the share. ${ends ? "The search met its bound, or the engine's version of the diagram is not known." : ""}
        </li>
      @endif
      @if(counts.unaligned() > 0)
        <li>
          <a href="${Links.plus(links.where("conforms=no").instances(), "where", "deviations=(none)")}"
            >${Wording.count(counts.unaligned(), "instance")} with deviations that are not counted</a>,
          since ${ends ? "the search for them met its bound" : "the diagram has no whole run to compare them with"}. Their flows are missing too.
        </li>
      @endif
      @for(Approximation kind : loose.keySet())
        <li><b>${ShownDiagram.names(loose.get(kind))}:</b> ${kind.sentence()}</li>
      @endfor
    </ul>
  </section>
@endif
