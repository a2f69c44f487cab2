@import dev.procession.engine.conformance.Deviation
@import dev.procession.engine.conformance.DiagramPath
@import dev.procession.engine.wording.Wording
@import dev.procession.web.diagram.InstanceDiagram
@import dev.procession.web.instance.ValueWording
@param InstanceDiagram drawn
@param ValueWording values
!{DiagramPath path = drawn.path(); int most = 20;}
<section class="card stack" id="path">
  <div class="card-head">
    <h2>
      Its way through the diagram
      @if(!drawn.diagram().definition().isEmpty())
        <span class="quiet">· ${drawn.diagram().title()}</span>
      @endif
    </h2>
    @if(path.conforms() == null)
      @template.part.badge("completed", "Undecided")
    @elseif(path.conforms())
      @template.part.badge("good", "Conforms")
    @else
      !{String words = path.count() == null ? "Deviates" : Wording.count(path.count(), "deviation");}
      @template.part.badge("bad", words)
    @endif
  </div>
  @if(path.conforms() == null || path.count() == null)
    <p class="quiet">The check met one of its limits, so only the steps are shown, and not the way between them.</p>
  @endif
  @if(!path.deviations().isEmpty())
    <ul class="remarks">
      @for(Deviation each : path.deviations().stream().limit(most).toList())
        !{boolean skipped = each.kind() == Deviation.Kind.SKIPPED;}
        <li>
          <span class="deviation ${each.kind().label()}">${Wording.label(each.kind().label())}</span> ${each.activity()}
          <span class="quiet">
            · ${each.time() == null ? "before the end" : (skipped ? "before " : "") + values.time(each.time())}
            ${each.element() == null ? "· not in the diagram" : ""}
          </span>
        </li>
      @endfor
      @if(path.deviations().size() > most)
        <li class="quiet">and ${Wording.number(path.deviations().size() - most)} more</li>
      @endif
    </ul>
  @endif
  @template.diagram.sheets(drawn.sheets(), drawn.overlay())
</section>
