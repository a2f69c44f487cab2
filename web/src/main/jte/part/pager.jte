@import dev.procession.web.page.Links
@param String address
@param boolean first
@param String next
@param String list = null
@param String place = null
<%-- Where a page has several lists, each is named: by its cursor's parameter and its element's ID. --%>
!{String cursor = list == null ? "cursor" : list; String id = list == null ? place : list;}
!{String anchor = id == null ? "" : "#" + id;}
@if(!first || next != null)
  <nav class="row end" aria-label="${list == null ? "Pages" : "Pages of " + list}">
    @if(!first)
      <a class="button" href="${Links.with(address, cursor, null)}${anchor}">First page</a>
    @endif
    @if(next != null)
      <a class="button" rel="next" href="${Links.with(address, cursor, next)}${anchor}">Next page</a>
    @endif
  </nav>
@endif
