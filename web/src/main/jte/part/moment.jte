@import dev.procession.api.Event
@import dev.procession.engine.wording.Wording
@param dev.procession.web.instance.TimelineEntry moment
@param dev.procession.web.instance.ValueWording values
!{Event event = moment.event();}
<li class="${moment.parks() ? "parked" : null}">
  <p>
    <b>${event.activityOrType()}</b>
    <span class="quiet">
      @if(!event.activityOrType().equals(event.type()))(${event.type()})@endif
      ${event.lifecycle()}
      @if(event.resource() != null)by ${event.resource()}@endif
    </span>
    @if(moment.parks())
      @template.part.badge("parked", "Parked here")
    @endif
  </p>
  <p class="when">
    <time datetime="${moment.time().toString()}">${values.time(moment.time())}</time>
    @if(!moment.gap().isEmpty())
      <span>after ${moment.gap()}</span>
    @endif
  </p>
  @template.part.fields(moment.fields())
  @if(!moment.repeated().isEmpty())
    <details id="${moment.anchor()}" hx-preserve>
      <summary>${Wording.count(moment.repeated().size(), "field")} as before</summary>
      @template.part.fields(moment.repeated())
    </details>
  @endif
</li>
