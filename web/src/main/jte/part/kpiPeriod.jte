@import dev.procession.engine.kpi.Period
@import dev.procession.engine.model.filter.Periods
@import dev.procession.web.filter.PeriodPicker
@import java.time.ZoneId
@param ZoneId zone
<label>Period
  <select name="period">
    @for(String period : PeriodPicker.OFFERED)
      <option value="${period}" selected="${period.equals("all")}"
      >${Periods.words(Period.parse(period), zone)}</option>
    @endfor
  </select>
</label>
