@import dev.procession.engine.kpi.Period
@import dev.procession.engine.model.filter.Periods
@import dev.procession.engine.wording.Wording
@import dev.procession.web.filter.PeriodPicker
@import dev.procession.web.kpi.EditorPage
@import dev.procession.web.kpi.KeptView
@import java.time.ZoneId
@param EditorPage.View page
<%-- In the editor, a KPI that is a view of Explore. What it shows is changed there. --%>
!{KeptView kept = page.kept(); ZoneId zone = page.model().zone();}
!{String title = page.name() == null ? kept.suggestedTitle() : page.stored("title");}
<label>Title <input name="title" required maxlength="200" value="${title.isEmpty() ? page.name() : title}"></label>
<input type="hidden" name="explore" value="${kept.kept().query()}">
@if(kept.isHistogram())
  @template.part.notice(tone = "info", content = @`
    <b>A KPI is one number, so the histogram is kept as its median.</b> Half of the instances lie below it.
  `)
@endif
<dl class="pairs" id="kept">
  <div><dt>Shows</dt><dd>${kept.measure()}</dd></div>
  @if(!kept.dimensions().isEmpty())
    <div><dt>Broken down by</dt><dd>${Wording.label(kept.dimensions())}</dd></div>
  @endif
  @if(!kept.conditions().isEmpty())
    <div><dt>Only where</dt><dd>${String.join(" · ", kept.conditions())}</dd></div>
  @endif
</dl>
<p><a href="${kept.address(page.name())}">Change this in Explore</a></p>
<div class="pair">
  <label>Period
    <select name="period">
      @if(!PeriodPicker.OFFERED.contains(kept.periodKey()))
        <option value="${kept.periodKey()}">${Periods.words(kept.period(), zone)}</option>
      @endif
      @for(String period : PeriodPicker.OFFERED)
        <option value="${period}" selected="${period.equals(kept.periodKey())}"
        >${Periods.words(Period.parse(period), zone)}</option>
      @endfor
    </select>
  </label>
  <label>Unit <input name="unit" value="${page.stored("unit")}" placeholder="EUR, %, days" maxlength="20"></label>
</div>
