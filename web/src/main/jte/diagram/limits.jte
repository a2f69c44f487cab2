@import dev.procession.ejb.analysis.ConformanceCounts
@import dev.procession.engine.bpmn.FlowNode
@import dev.procession.engine.conformance.Approximation
@import dev.procession.engine.wording.Wording
@import dev.procession.web.diagram.DiagramLinks
@import dev.procession.web.diagram.ShownDiagram
@import dev.procession.web.page.Links
@import java.util.Collection
@import java.util.Map
@param ShownDiagram shown
@param ConformanceCounts counts
@param DiagramLinks links
!{Map<Approximation, Collection<FlowNode>> loose = shown.check().approximations();}
@if(!shown.check().hasRun() || counts.undecided() + counts.unaligned() > 0 || !loose.isEmpty())
  <section class="card stack" id="limits">
    <h2>Limits of this check</h2>
    <ul class="remarks">
      @if(!shown.check().hasRun())
        <li>
          <b>No way through this diagram reaches its end.</b> Look for a parallel join that waits for a branch
          which is never taken. Until then, a completed instance without a wrong step stays undecided.
        </li>
      @endif
      @if(counts.undecided() > 0)
        <li>
          <a href="${links.where("conforms=(none)").instances()}">${Wording.count(counts.undecided(), "instance")} undecided</a>,
          and left out of the share. The search met its bound, or the engine's version of the diagram is not known.
        </li>
      @endif
      @if(counts.unaligned() > 0)
        <li>
          <a href="${Links.plus(links.where("conforms=no").instances(), "where", "deviations=(none)")}"
            >${Wording.count(counts.unaligned(), "instance")} with deviations that are not counted</a>,
          since the search for them met its bound. Their flows are missing too.
        </li>
      @endif
      @for(Approximation kind : loose.keySet())
        <li><b>${ShownDiagram.names(loose.get(kind))}:</b> ${kind.sentence()}</li>
      @endfor
    </ul>
  </section>
@endif
