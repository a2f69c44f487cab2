@import dev.procession.ejb.analysis.WorkQueue
@import dev.procession.engine.wording.Wording
@import dev.procession.web.filter.FilterBar
@import dev.procession.web.forecast.QueuePage
@import dev.procession.web.page.Links
@param FilterBar bar
@param QueuePage.Listing queue
!{WorkQueue.Deadlines deadlines = queue.deadlines(); String address = bar.address();}
<div class="tiles halves top">
  <section class="card stack" id="queue-summary">
    <h2>Ahead</h2>
    <dl class="figures">
      <div><dt>Running</dt><dd>${Wording.number(queue.running())}</dd></div>
      @if(!bar.model().triggers().isEmpty())
        <div>
          <dt>With a deadline</dt>
          <dd><a href="${Links.with(address, "sort", "timeLeft")}">${Wording.number(deadlines.pending())}</a></dd>
        </div>
      @endif
      @if(queue.forecaster().knowsRisks())
        <div title="Their risk is 50% or more">
          <dt>Likely to miss it</dt>
          !{String likely = bar.model().declares("risk") ? address : Links.plus(Links.minus(address, "where", "risk>=50%"), "where", "risk>=50%");}
          <dd><a href="${Links.with(likely, "sort", "-risk")}">${Wording.number(deadlines.likelyMissed())}</a></dd>
        </div>
        <div title="The sum of all their risks">
          <dt>Misses to expect</dt><dd>about ${Wording.number(deadlines.expectedMisses())}</dd>
        </div>
      @endif
    </dl>
    @if(queue.forecaster().knowsAnything())
      <p class="quiet">
        Forecasts are learned from ${Wording.count(queue.forecaster().instances(), "instance")} of this process.
        <a href="#quality">How good are they?</a>
      </p>
    @endif
  </section>
  @template.queue.byAge(queue.byAge())
</div>
