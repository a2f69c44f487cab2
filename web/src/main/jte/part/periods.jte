@import dev.procession.engine.kpi.Period
@import dev.procession.engine.model.filter.Periods
@import dev.procession.web.filter.FilterBar
@import dev.procession.web.filter.PeriodPicker
@import dev.procession.web.page.Links
@param FilterBar bar
@param String own
!{PeriodPicker picker = bar.picker(); String bare = PeriodPicker.without(bar.address());}
!{Period chosen = bar.period(); boolean ownIsAll = own.equals("All time");}
!{boolean quarter = picker.isQuarterOrYear(bar.model().zone());}
@if(picker.problem() != null)
  <div id="period-problem" role="alert">
    @template.part.notice(tone = "bad", content = @`<b>That period is not applied.</b> ${picker.problem()}.`)
  </div>
@endif
<div class="row" id="periods">
  <nav class="choices" aria-label="Period">
    @if(!ownIsAll)
      <a href="${bare}" aria-current="${chosen == null ? "true" : null}">${own}</a>
    @endif
    @for(String name : PeriodPicker.OFFERED)
      !{Period period = Period.parse(name);}
      !{boolean current = period.equals(chosen) || (chosen == null && ownIsAll && name.equals("all"));}
      <a href="${Links.with(bare, "period", name)}" aria-current="${current ? "true" : null}"
         >${Periods.words(period, bar.model().zone())}</a>
    @endfor
  </nav>
  <details class="popup ${quarter ? "chosen" : ""}" hx-get="${bar.popup("quarters")}" hx-trigger="toggle once"
           hx-target="find .card" hx-swap="outerHTML">
    <summary class="button">Quarters</summary>
    <div class="card quiet">Loading…</div>
  </details>
  <details class="popup ${picker.hasDays() && chosen != null && !quarter ? "chosen" : ""}"
           open="${picker.hasDays() && picker.problem() != null}">
    <summary class="button">Other dates</summary>
    <form class="card stack">
      @template.part.hiddenParameters(bare)
      <label>First day <input type="date" name="from" value="${picker.firstDay()}" max="9999-12-31" required></label>
      <label>Last day <input type="date" name="through" value="${picker.lastDay()}" max="9999-12-31" required></label>
      <p class="quiet">Days in ${bar.model().zone().getId()}</p>
      <button class="primary">Show</button>
    </form>
  </details>
</div>
