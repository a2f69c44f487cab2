@import dev.procession.web.kpi.Tiles
@import java.util.List
@param List<Tiles.Outside> outside
@if(!outside.isEmpty())
  <p class="note parts outside">
    <span>Outside the chart:</span>
    @for(Tiles.Outside each : outside)
      <a href="${each.link()}">${each.text()}</a>
    @endfor
  </p>
@endif
