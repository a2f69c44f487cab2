@import dev.procession.ejb.user.User
@import dev.procession.engine.forecast.Backtest
@import dev.procession.engine.forecast.RiskScore
@import dev.procession.engine.wording.Wording
@import dev.procession.web.forecast.QueuePage
@import dev.procession.web.page.Links
@import java.math.BigDecimal
@param QueuePage.Quality page
@param User user
!{Backtest test = page.backtest();}
@if(test == null)
  <section class="card quiet" id="quality" hx-get="${Links.queue(page.process())}/quality" hx-trigger="load delay:1s"
           hx-swap="outerHTML">Trying the forecasts on earlier instances…</section>
@else
  <section class="card stack" id="quality">
    <h2>How good the forecasts are</h2>
    @if(test.end() == null && test.deadlines().isEmpty())
      <p class="quiet">There is too little history to hold some of it back for a trial.</p>
    @else
      <p class="quiet">
        For this trial they were learned from ${Wording.count(test.learnedFrom(), "earlier instance")}, and tried on
        ${Wording.count(test.heldBack(), "later one")}. The filter does not apply here.
      </p>
    @endif
    @if(test.end() != null && 20 * test.stillRunning() > test.heldBack())
      <p>
        ${Wording.number(test.stillRunning())} of those have not ended, so only the quicker ones can be judged. The
        figures on the end tell little until more have.
      </p>
    @endif
    @if(test.end() != null)
      <dl class="figures">
        <div><dt>The expected end was off by, on average</dt><dd>${Wording.duration(BigDecimal.valueOf(test.end().error()))}</dd></div>
        <div title="The average time that was left after as many events">
          <dt>A plain average was off by</dt><dd>${Wording.duration(BigDecimal.valueOf(test.end().naiveError()))}</dd>
        </div>
        <div><dt>The 80% range held in</dt><dd>${Wording.risk(test.end().rangeHeld())}</dd></div>
      </dl>
      @if(test.end().error() >= test.end().naiveError())
        <p>The forecasts did no better than a plain average. Treat them as a rough guide.</p>
      @endif
    @endif
    <div class="columns even">
      @for(RiskScore score : test.deadlines())
        <section class="stack">
          <h3>The deadline “${Wording.label(score.trigger())}”, ${score.waiting() ? "while no event came" : "just after an event"}</h3>
          <p class="quiet">
            @if(score.auc() == null)
              ${score.missed() == 0 ? "None" : "All"} of those instances missed it.
            @else
              Of one instance that missed it and one that did not, the first had the higher risk in
              ${Wording.risk(score.auc())} of cases. Chance would give 50%.
            @endif
          </p>
          <table class="bands">
            <thead>
              <tr>
                <th scope="col">Risk given</th>
                <th scope="col" class="amount">Missed it</th>
                <th scope="col" class="amount">Forecasts</th>
              </tr>
            </thead>
            <tbody>
              @for(RiskScore.Band band : score.bands())
                <tr>
                  <th scope="row">About ${Wording.risk(band.risk())}</th>
                  <td class="amount">${Wording.percent(band.missed(), band.forecasts())}</td>
                  <td class="amount">${Wording.number(band.forecasts())}</td>
                </tr>
              @endfor
            </tbody>
          </table>
        </section>
      @endfor
    </div>
  </section>
@endif
