@import dev.procession.engine.field.Column
@import dev.procession.engine.kpi.Kpi
@import dev.procession.engine.model.Model
@import dev.procession.engine.model.filter.Comparison
@import dev.procession.engine.wording.Wording
@import dev.procession.web.instance.ValueWording
@import java.util.List
@param Model model
<label>Title <input name="title" required maxlength="200"></label>
<div class="pair">
  <label>Shows
    <select name="function">
      <option value="count:instances">The number of instances</option>
      <option value="count:open">The number still open</option>
      <option value="count:steps">The number of steps</option>
      <option value="sum">The sum</option>
      <option value="avg">The average</option>
      <option value="median">The median</option>
      <option value="p90">The 90th percentile</option>
      <option value="p95">The 95th percentile</option>
      <option value="min">The lowest</option>
      <option value="max">The highest</option>
      <option value="stddev">The standard deviation</option>
      <option value="is">A formula over other KPIs</option>
    </select>
  </label>
  <label data-when="value">Of
    <select name="of">
      @for(Column column : model.columns())
        @if(ValueWording.isAmount(column))
          <option value="instances:${column.name()}">${Wording.label(column.name())}</option>
        @endif
      @endfor
      <option value="steps:duration">The time of each step</option>
    </select>
  </label>
</div>
<label data-when="formula">Formula <input name="is" placeholder="100 * part / whole">
  <small>It may use: ${String.join(", ", model.kpis().stream().map(Kpi::name).toList())}</small>
</label>
<fieldset class="stack" data-when="measure">
  <legend>Only where</legend>
  <div class="row" id="conditions"></div>
  <template id="chip"><span class="chip"><span></span><button type="button">×</button></span></template>
  <div class="row condition">
    <select name="column" aria-label="Value">
      @for(Column column : model.columns())
        <option value="${column.name()}" data-when="instances">${Wording.label(column.name())}</option>
      @endfor
      @for(Column column : model.filterable().values())
        @if(!model.columns().contains(column) && model.offers(column.name()))
          <option value="${column.name()}" data-when="instances">${Wording.label(column.name())}</option>
        @endif
      @endfor
      <option value="activity" data-when="steps">Activity</option>
      <option value="resource" data-when="steps">Resource</option>
    </select>
    <select name="comparison" aria-label="Comparison">
      @for(Comparison each : Comparison.values())
        <option value="${each.symbol()}">${each.words()}</option>
      @endfor
    </select>
    <input name="compared" aria-label="Compared with" placeholder="North, 2 days, (none)">
    <button type="button" name="add">Add</button>
  </div>
  <label>Expression <input name="where">
    <small>It must hold as well. Use it for what conditions cannot say, such as “or”.</small>
  </label>
</fieldset>
<fieldset class="row" data-when="measure">
  <legend>Break it down by</legend>
  @for(Column column : model.columns())
    @if(List.of(Column.Kind.STRING, Column.Kind.BOOLEAN, Column.Kind.INTEGER).contains(column.kind()))
      <label class="tick" data-when="instances">
        <input type="checkbox" name="by" value="${column.name()}">${Wording.label(column.name())}
      </label>
    @endif
  @endfor
  <label class="tick" data-when="instances"><input type="checkbox" name="by" value="completed">Completed</label>
  @if(model.conformance().isOn() && !model.declares("conforms"))
    <label class="tick" data-when="instances"><input type="checkbox" name="by" value="conforms">Conforms</label>
  @endif
  <label class="tick" data-when="steps"><input type="checkbox" name="by" value="activity">Activity</label>
  <label class="tick" data-when="steps"><input type="checkbox" name="by" value="resource">Resource</label>
</fieldset>
<div class="pair">
  @template.part.kpiPeriod(model.zone())
  <label data-when="placed">Instances count when
    <select name="at">
      @for(Column column : model.filterable().values())
        @if(column.kind() == Column.Kind.TIME)
          <option value="${column.name()}">${Wording.label(column.name())}</option>
        @endif
      @endfor
    </select>
  </label>
  <label>Unit <input name="unit" placeholder="EUR, %, days" maxlength="20"></label>
</div>
