@import dev.procession.engine.wording.Wording
@import dev.procession.web.map.DifferenceView
@param DifferenceView difference
@if(difference.chosen() == 0)
  <p class="empty">No instance matches the filter.</p>
@elseif(difference.drawing() == null)
  <p class="empty">There are no other instances to compare these with.</p>
@else
  <p class="quiet">
    @if(!difference.differs())
      <b>Nothing on this map differs clearly.</b>
    @endif
    Each pair is the share of these ${Wording.count(difference.chosen(), "instance")} that came this way, and then
    that of the ${Wording.count(difference.others(), "other")}. The rarest activities and paths may be left out.
  </p>
  <ul class="keys">
    <li class="more">▲ More common here</li>
    <li class="less">▼ Less common here</li>
    <li class="alike">No clear difference</li>
  </ul>
  @template.part.drawing(difference.drawing(), "Difference of the two maps")
@endif
