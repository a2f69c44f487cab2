@import dev.procession.web.kpi.Tiles
@param Tiles.Breakdown breakdown
@if(breakdown.tooLarge())
  <p class="quiet">There are too many to compare. Add a filter to see them.</p>
@else
  @template.part.bars(breakdown.bars())
@endif
