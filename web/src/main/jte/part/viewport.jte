@import gg.jte.Content
@param String id
@param String name
@param Content content
<%-- Lets the reader pan and zoom an SVG that has a viewBox. See viewport.js. --%>
<div class="viewport" id="${id}">
  <div class="pane" tabindex="0" role="group" aria-label="${name}. Arrow keys move it, plus and minus zoom."
    >${content}</div>
  <div class="zoom" role="group" aria-label="Zoom">
    <button type="button" data-zoom="in" aria-label="Zoom in" title="Zoom in (+)">+</button>
    <button type="button" data-zoom="out" aria-label="Zoom out" title="Zoom out (−)">−</button>
    <button type="button" data-zoom="fit" title="Show all of it (0)">Fit</button>
  </div>
  <p class="quiet">
    <span class="by-mouse">Drag to move. Hold Ctrl and turn the wheel to zoom.</span>
    <span class="by-touch">Drag to move. Pinch to zoom.</span>
  </p>
</div>
