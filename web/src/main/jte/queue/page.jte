@import dev.procession.ejb.user.User
@import dev.procession.engine.forecast.Forecaster
@import dev.procession.engine.wording.Wording
@import dev.procession.web.filter.FilterBar
@import dev.procession.web.forecast.QueuePage
@import dev.procession.web.page.Links
@import java.time.Instant
@param QueuePage.View page
@param User user
!{FilterBar bar = page.bar(); String process = bar.process(); QueuePage.Listing queue = page.queue();}
@template.part.frame(title = "Work queue · " + bar.model().title(), user = user, content = @`
  <link rel="stylesheet" href="/assets/queue.css">
  <div class="heading">
    <h1>${bar.model().title()}</h1>
    <p class="freshness">As of ${Wording.clock(Instant.now(), bar.model().zone())}</p>
  </div>
  @template.part.tabs(bar, "Work queue")
  @template.part.filterBar(bar = bar)
  <div class="stack" id="results">
    @template.part.factsState(bar)
    @if(page.problem() != null)
      @template.part.notice(tone = "bad", content = @`<b>That order is not applied.</b> ${page.problem()}.`)
    @endif
    @if(bar.lacksEnd())
      @template.part.noEnd(process, user)
    @elseif(queue == null)
      @template.part.retry("#results")
    @elseif(queue.running() == 0)
      <p class="card empty">${bar.filter().isEmpty() ? "No instance is running." : "No running instance matches."}</p>
    @else
      @if(!queue.forecaster().knowsEnds())
        @template.part.notice(tone = "info", content = @`
          <b>There is too little history to forecast an end.</b>
          That begins once ${Forecaster.FEWEST_INSTANCES} instances have ended.
        `)
      @endif
      @template.queue.summary(bar, queue)
      @template.queue.table(bar, queue)
      @template.part.pager(bar.address(), page.first(), queue.items().next())
    @endif
  </div>
  <section class="card quiet" id="quality" hx-get="${Links.queue(process)}/quality" hx-trigger="load" hx-swap="outerHTML">
    Trying the forecasts on earlier instances…
  </section>
`)
