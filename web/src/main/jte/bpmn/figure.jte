@import dev.procession.engine.bpmn.Point
@import dev.procession.web.bpmn.Lettering
@param String text
@param Point centre
!{long width = Lettering.badgeWidth(text);}
<g class="figure" transform="translate(${Math.round(centre.x())} ${Math.round(centre.y())})">
  <rect x="${-width / 2.0}" y="-8" width="${width}" height="16" rx="8"/>
  <text y="4">${text}</text>
</g>
