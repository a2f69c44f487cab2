@import dev.procession.engine.kpi.Period
@import dev.procession.engine.model.Model
@import dev.procession.web.kpi.PeriodChoice
@import dev.procession.web.kpi.PeriodPicker
@import dev.procession.web.page.Links
@import gg.jte.Content
@param PeriodPicker picker
@param Model model
@param String own
@param Content last
!{String bare = PeriodChoice.without(picker.address()); Period chosen = picker.choice().period();}
@if(picker.problem() != null)
  <div id="period-problem" role="alert">
    @template.part.notice(tone = "bad", content = @`<b>That period is not applied.</b> ${picker.problem()}.`)
  </div>
@endif
<div class="row">
  <nav class="choices" aria-label="Period" data-period="${picker.query()}">
    <a href="${bare}" aria-current="${chosen == null ? "true" : null}">${own}</a>
    @for(String name : PeriodChoice.OFFERED)
      !{Period period = Period.parse(name);}
      <a href="${Links.with(bare, "period", name)}" aria-current="${period.equals(chosen) ? "true" : null}"
      >${PeriodChoice.words(period, model.zone())}</a>
    @endfor
  </nav>
  <details class="popup ${picker.hasDays() && chosen != null ? "chosen" : ""}"
           open="${picker.hasDays() && picker.problem() != null}">
    <summary class="button">Other dates</summary>
    <form class="card stack">
      @template.part.hiddenParameters(bare)
      <label>First day <input type="date" name="from" value="${picker.firstDay()}" max="9999-12-31" required></label>
      <label>Last day <input type="date" name="through" value="${picker.lastDay()}" max="9999-12-31" required></label>
      <p class="quiet">Days in ${model.zone().getId()}</p>
      <button class="primary">Show</button>
    </form>
  </details>
  ${last}
</div>
