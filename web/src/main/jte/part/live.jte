@import dev.procession.web.page.Freshness
@import gg.jte.Content
@param String heading
@param Freshness freshness
@param Content controls = null
@param Content content
@param String layout = null
<%-- Asks for the same page again and again, and takes from it the parts that change.
     Where an answer names another layout, the controls have changed too, and all is loaded anew. --%>
<div id="poll" hidden hx-get="" hx-trigger="every 2s" hx-sync="this:drop"
     hx-select="#live" hx-select-oob="#freshness,#count" hx-target="#live" hx-swap="outerHTML"></div>
<div class="heading">
  <h1>${heading}</h1>
  <p class="freshness" id="freshness">
    @if(freshness.isBehind())
      <b class="behind">Behind</b>
    @else
      <b>Live</b>
    @endif
    <b class="resting">Paused while text is selected</b>
    &nbsp;Updated ${freshness.clock()}
  </p>
</div>
${controls}
<div id="live" data-layout="${layout}">
  @if(freshness.isBehind())
    @template.part.notice(tone = "warning", content = @`<b>The server is behind.</b> ${freshness.delay()}`)
  @endif
  ${content}
</div>
