@import dev.procession.web.bpmn.Lettering
@import dev.procession.web.bpmn.Sheet
@import dev.procession.web.bpmn.Stroke
@param Sheet.Symbol symbol
@for(Stroke stroke : symbol.strokes())
  <path class="${stroke.classes()}" d="${stroke.data()}" transform="${stroke.transform()}"/>
@endfor
!{Lettering name = symbol.name();}
@if(!name.lines().isEmpty())
  <g class="name" transform="${name.transform()}" font-size="${name.size()}"
     text-anchor="${name.left() ? "start" : "middle"}">
    @for(int line = 0; line < name.lines().size(); line++)
      <text y="${name.baseline(line)}">${name.lines().get(line)}</text>
    @endfor
  </g>
@endif
