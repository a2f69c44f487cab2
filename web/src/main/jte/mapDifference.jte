@import dev.procession.ejb.user.User
@import dev.procession.web.map.MapPage
@param MapPage.Fragment page
@param User user
<%-- A part for another page, which must load /assets/map.js. --%>
<div class="stack" id="compared-maps">
  <link rel="stylesheet" href="/assets/map.css">
  @if(page.difference() == null)
    <p class="empty" hx-get="${page.address()}" hx-trigger="load delay:1s" hx-select="#compared-maps"
       hx-target="#compared-maps" hx-swap="outerHTML">The server is preparing the map.</p>
  @else
    @template.part.difference(page.difference())
  @endif
</div>
