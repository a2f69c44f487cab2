@import dev.procession.web.bpmn.Overlay
@import dev.procession.web.bpmn.Sheet
@import java.util.List
@param List<Sheet> sheets
@param Overlay overlay
@for(int index = 0; index < sheets.size(); index++)
  @if(index > 0)
    <h3>${sheets.get(index).title()}</h3>
  @endif
  @template.bpmn.sheet(sheet = sheets.get(index), overlay = overlay, id = index == 0 ? "canvas" : "canvas-" + index)
@endfor
