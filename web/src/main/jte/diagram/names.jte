@import dev.procession.engine.wording.Wording
@import dev.procession.web.diagram.DiagramPage
@import dev.procession.web.diagram.ShownDiagram
@import java.util.Map
@param ShownDiagram shown
@param DiagramPage.Figures figures
!{Map<String, String> missing = shown.check().missingElements(); int most = 50;}
@if(!figures.unknown().isEmpty() || !figures.undone().isEmpty() || !missing.isEmpty())
  <section class="card stack" id="names">
    <h2>Where the events and the diagram differ</h2>
    <div class="pair">
      @if(!figures.unknown().isEmpty())
        <div id="not-in-diagram">
          <h3>Activities that are not in the diagram</h3>
          <ul class="remarks">
            @for(String name : figures.unknown().keySet().stream().limit(most).toList())
              <li>
                <a href="${figures.links().with("extra", name).instances()}">${name}</a>
                <span class="quiet">· ${Wording.count(figures.unknown().get(name).instances(), "instance")}</span>
              </li>
            @endfor
            @if(figures.unknown().size() > most)
              <li class="quiet">and ${Wording.number(figures.unknown().size() - most)} more</li>
            @endif
          </ul>
        </div>
      @endif
      @if(!figures.undone().isEmpty())
        <div id="not-in-log">
          <h3>Tasks that none of these instances has done</h3>
          <ul class="remarks">
            @for(String name : figures.undone().stream().limit(most).toList())
              <li>${name}</li>
            @endfor
            @if(figures.undone().size() > most)
              <li class="quiet">and ${Wording.number(figures.undone().size() - most)} more</li>
            @endif
          </ul>
        </div>
      @endif
    </div>
    @for(String activity : missing.keySet())
      <p>The model maps <b>${activity}</b> to <b>${missing.get(activity)}</b>, which the diagram does not have.</p>
    @endfor
    @if(!figures.unknown().isEmpty())
      <p class="quiet">
        Each step of such an activity is an extra step. Under its key <code>diagram</code>, the model can map an
        activity to a task or ignore it.
      </p>
    @endif
  </section>
@endif
