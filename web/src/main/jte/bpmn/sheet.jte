@import dev.procession.web.bpmn.Overlay
@import dev.procession.web.bpmn.Sheet
@param Sheet sheet
@param Overlay overlay
@param String id
<%-- Needs bpmn.css, and map.css and map.js for the menu. It defines no IDs, so several can share a page. --%>
@template.part.viewport(id = id, name = "Diagram of " + sheet.title(), content = @`
<svg class="map bpmn" width="${Math.round(sheet.frame().width())}" height="${Math.round(sheet.frame().height())}"
     viewBox="${sheet.viewBox()}" data-readable="0.7">
  @for(Sheet.Symbol symbol : sheet.symbols())
    !{Overlay.Note note = overlay.notes().get(symbol.id());}
    @if(note == null)
      <%-- Beside an overlay's colours, the author's would be read as figures. --%>
      <g class="${symbol.classes()}" data-element="${symbol.id()}"
         color="${overlay.notes().isEmpty() && !symbol.colour().isEmpty() ? symbol.colour() : null}">
        <title>${symbol.title()}</title>
        @template.bpmn.symbol(symbol = symbol)
      </g>
    @else
      <g class="${symbol.classes()} ${note.style()} weight-${note.weight()}" data-element="${symbol.id()}">
        @template.part.mapLink(subject = note.subject(), classes = "element", content = @`
          @template.bpmn.symbol(symbol = symbol)
          @if(!note.text().isEmpty())
            @template.bpmn.figure(text = note.text(), centre = symbol.figure())
          @endif
        `)
        @if(note.standing() != null)
          @template.part.mapLink(subject = note.standing().subject(), classes = "standing", content = @`
            @template.bpmn.figure(text = note.standing().text(), centre = symbol.standing())
          `)
        @endif
      </g>
    @endif
  @endfor
</svg>
`)
