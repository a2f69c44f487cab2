@import dev.procession.web.filter.FilterBar
@import dev.procession.web.page.Links
@import dev.procession.web.view.ViewLinks
@import gg.jte.Content
@param FilterBar bar
@param String own = "All time"
@param Content last = null
<%-- The filter and the period of a process's page. Both live in its address. --%>
!{ViewLinks views = new ViewLinks(bar.process()); String adding = views.adding(bar.address());}
@template.part.periods(bar, own)
<div class="stack" id="filter-bar" data-filter="${"?" + bar.links().query().replaceFirst("^[?]", "")}">
  <div class="row">
    <b id="count">${bar.count()}</b>
    @for(FilterBar.Chip chip : bar.chips())
      <span class="chip"><span>${chip.text()}</span><a href="${chip.link()}" aria-label="Remove: ${chip.text()}">×</a></span>
    @endfor
    <details class="popup" hx-get="${bar.popup("form")}" hx-trigger="toggle once" hx-target="find .card"
             hx-swap="outerHTML settle:0ms">
      <summary class="button">Add a filter</summary>
      <div class="card quiet">Loading…</div>
    </details>
    @if(bar.chips().size() > 1)
      <a href="${bar.cleared()}">Remove all</a>
    @endif
    @if(Links.path(bar.address()).equals(Links.dashboard(bar.process())))
      <a class="button" href="${views.editor(bar.links().query())}">Save as a view</a>
    @elseif(adding != null)
      <details class="popup" hx-get="${adding}" hx-trigger="toggle once" hx-target="find .card" hx-swap="outerHTML">
        <summary class="button">Add to a view</summary>
        <div class="card quiet">Loading…</div>
      </details>
    @endif
    ${last}
  </div>
  @for(String problem : bar.problems())
    @template.part.notice(tone = "bad", content = @`<b>A filter is left out.</b> ${problem}.`)
  @endfor
</div>
