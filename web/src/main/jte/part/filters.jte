@import dev.procession.engine.model.filter.Comparison
@import dev.procession.web.instance.InstanceList
@import dev.procession.web.page.Links
@import dev.procession.engine.wording.Wording
@param InstanceList page
!{String list = Links.instances(page.values().model().process());}
!{var form = page.refused() == null ? new InstanceList.ConditionForm("", "", "") : page.refused();}
<div class="row">
  @if(page.first() && page.instances().next() == null)
    <b id="count">${Wording.count(page.instances().items().size(), "instance")}</b>
  @else
    <b id="count" hx-get="${page.filtered("/count")}" hx-trigger="load" hx-request='{"timeout": 0}'>Counting…</b>
  @endif
  @for(InstanceList.Chip chip : page.filters())
    <span class="chip">${chip.text()}<a href="${chip.link()}" aria-label="Remove: ${chip.text()}">×</a></span>
  @endfor
  <details class="popup">
    <summary class="button">Add a filter</summary>
    <form class="card stack" action="${list}">
      @template.part.hiddenParameters(page.address())
      <select name="column" aria-label="Value">
        @for(String name : page.values().model().filterable().keySet())
          <option value="${name}" selected="${name.equals(form.column())}">${Wording.label(name)}</option>
        @endfor
      </select>
      <select name="is" aria-label="Comparison">
        @for(Comparison each : Comparison.values())
          <option value="${each.symbol()}" selected="${each.symbol().equals(form.comparison())}">${each.words()}</option>
        @endfor
      </select>
      <input name="value" value="${form.value()}" aria-label="Compared with"
             placeholder="North, 1000, 2 days, 2026-03-01">
      <button class="primary">Filter</button>
    </form>
  </details>
  <a class="button last" download
     href="${Links.with("/api" + page.filtered("/export/instances"), "bom", true)}">Export as CSV</a>
</div>
@for(String problem : page.problems())
  @template.part.notice(tone = "bad", content = @`
    <b>${page.refused() == null ? "A filter is left out." : "The filter was not added."}</b> ${problem}.
  `)
@endfor
@if(!page.parts().isEmpty())
  <p class="parts">
    This KPI is computed from others. Show only those behind:
    @for(InstanceList.Chip part : page.parts())
      <a href="${part.link()}">${part.text()}</a>
    @endfor
  </p>
@endif
