@import dev.procession.web.filter.FilterBar
@param FilterBar bar
<%-- Says so where the figures under a filter bar are missing or old. --%>
@if(bar.counts() == null)
  @template.part.notice(tone = "info", content = @`
    <b>The server is preparing this page.</b> It reads every instance once, and the page then appears by itself.
  `)
@elseif(!bar.counts().current())
  @template.part.notice(tone = "info", content = @`
    <b>Filters and breakdowns are catching up.</b> They lack the latest events.
  `)
@endif
