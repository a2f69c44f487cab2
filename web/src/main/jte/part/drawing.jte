@import dev.procession.web.map.Drawing
@param Drawing drawing
@param String name
@template.part.viewport(id = "canvas", name = name, content = @`
<svg class="map" width="${drawing.width()}" height="${drawing.height()}"
     viewBox="0 0 ${drawing.width()} ${drawing.height()}">
  <defs>
    @for(String style : drawing.arrows().stream().map(Drawing.Arrow::style).distinct().toList())
      <marker id="head-${style}" class="${style}" viewBox="0 0 10 10" refX="8" refY="5" markerWidth="12"
              markerHeight="12" markerUnits="userSpaceOnUse" orient="auto"><path d="M0 0L10 5L0 10z"/></marker>
    @endfor
  </defs>
  @for(Drawing.Dot dot : drawing.dots())
    !{boolean start = dot.name().equals("Start");}
    <g class="dot ${start ? "opens-here" : ""}" transform="translate(${dot.x()} ${dot.y()})">
      <title>${dot.name()}</title>
      <circle r="12"/>
      <path d="${start ? "M-3 -5L5 0L-3 5z" : "M-4 -4h8v8h-8z"}"/>
    </g>
  @endfor
  @for(Drawing.Box box : drawing.boxes())
    <g class="box ${box.style()}" transform="translate(${box.x()} ${box.y()})">
      @template.part.mapLink(subject = box.subject(), classes = "activity", content = @`
        <rect width="${Drawing.BOX_WIDTH}" height="${box.height()}" rx="9"/>
        @for(int line = 0; line < box.lines().size(); line++)
          <text x="${Drawing.BOX_WIDTH / 2}" y="${19 + Drawing.LINE_HEIGHT * line}">${box.lines().get(line)}</text>
        @endfor
        <text class="measure" x="9" y="${box.height() - 9}">${box.text()}</text>
      `)
      @if(box.standing() != null)
        !{long width = box.standing().width(); long left = Drawing.BOX_WIDTH - 5 - width;}
        @template.part.mapLink(subject = box.standing().subject(), classes = "standing", content = @`
          <rect x="${left}" y="${box.height() - 22}" width="${width}" height="17" rx="8.5"/>
          <text x="${left + width / 2}" y="${box.height() - 10}">${box.standing().text()}</text>
        `)
      @endif
    </g>
  @endfor
  @for(Drawing.Arrow arrow : drawing.arrows())
    @template.part.mapLink(subject = arrow.subject(), classes = "arrow " + arrow.style(), content = @`
      <path class="grip" d="${arrow.curve()}"/>
      <path class="line ${arrow.outer() ? "dotted" : ""}" d="${arrow.curve()}" stroke-width="${arrow.width()}"
            marker-end="url(#head-${arrow.style()})"/>
      @if(!arrow.text().isEmpty())
        <rect x="${arrow.x() - 8}" y="${arrow.y() - 8}" width="16" height="16"/>
        <text x="${arrow.x()}" y="${arrow.y()}">${arrow.text()}</text>
      @endif
    `)
  @endfor
</svg>
`)
