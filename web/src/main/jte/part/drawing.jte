@import dev.procession.engine.map.ProcessMap
@import dev.procession.engine.wording.Wording
@import dev.procession.web.map.Drawing
@import dev.procession.web.map.MapLinks
@import java.util.List
@param Drawing drawing
@param MapLinks links
<svg class="map" width="${drawing.width()}" height="${drawing.height()}"
     viewBox="0 0 ${drawing.width()} ${drawing.height()}" role="group" aria-label="Process map">
  <defs>
    @for(String kind : List.of("edge", "outer", "bottleneck"))
      <marker id="head-${kind}" class="${kind}" viewBox="0 0 10 10" refX="9" refY="5" markerWidth="11"
              markerHeight="11" markerUnits="userSpaceOnUse" orient="auto"><path d="M0 0L10 5L0 10z"/></marker>
    @endfor
  </defs>
  @for(Drawing.Dot dot : drawing.dots())
    <g class="dot" transform="translate(${dot.x()} ${dot.y()})">
      <title>${dot.name()}</title>
      <circle r="12"/>
      <path d="${dot.name().equals("Start") ? "M-3 -5L5 0L-3 5z" : "M-4 -4h8v8h-8z"}"/>
    </g>
  @endfor
  @for(Drawing.Box box : drawing.boxes())
    !{ProcessMap.Node node = box.node();}
    <g class="box shade${box.shade()} ${box.bottleneck() ? "bottleneck" : ""}"
       transform="translate(${box.x()} ${box.y()})">
      <a href="${links.activity(node.activity()).instances()}">
        <title>${node.activity()}: ${Wording.count(node.count(), "time")}</title>
        <rect width="176" height="62" rx="9"/>
        @for(int line = 0; line < box.lines().size(); line++)
          <text x="88" y="${(box.lines().size() == 1 ? 25 : 18) + 15 * line}">${box.lines().get(line)}</text>
        @endfor
        <text class="measure" x="12" y="52">${box.bottleneck() ? "▲ " : ""}${box.text()}</text>
      </a>
      @if(node.standing() > 0)
        <a class="standing" href="${links.standing(node.activity()).instances()}">
          <title>${Wording.count(node.standing(), "running instance")} now at ${node.activity()}</title>
          <rect x="92" y="40" width="78" height="17" rx="8.5"/>
          <text x="131" y="52">${Wording.number(node.standing())} now</text>
        </a>
      @endif
    </g>
  @endfor
  @for(Drawing.Arrow arrow : drawing.arrows())
    <a class="arrow ${arrow.kind()}" href="${arrow.link()}">
      <title>${arrow.title()}</title>
      <path class="grip" d="${arrow.curve()}"/>
      <path d="${arrow.curve()}" stroke-width="${arrow.width()}" marker-end="url(#head-${arrow.kind()})"/>
      @if(!arrow.text().isEmpty())
        <text x="${arrow.x()}" y="${arrow.y()}">${arrow.kind().equals("bottleneck") ? "▲ " : ""}${arrow.text()}</text>
      @endif
    </a>
  @endfor
</svg>
