@import dev.procession.engine.kpi.Kpi
@import dev.procession.engine.model.filter.Exploration
@import dev.procession.engine.model.filter.Fields
@import dev.procession.web.explore.ExploreChoices
@import dev.procession.web.explore.ExplorePage
@import dev.procession.web.filter.FilterBar
@import dev.procession.web.page.Links
@param ExplorePage.View page
@param boolean mayKeep
!{ExploreChoices choices = page.choices(); Exploration view = choices.view(); FilterBar bar = page.bar();}
<%-- A choice takes the place of a poll that is under way, whose answer would be to the view before. --%>
<div class="stack" id="choices">
  <form class="card row chosen-view" action="${Links.explore(bar.process())}" autocomplete="off"
        aria-label="What to show" hx-get="${Links.explore(bar.process())}" hx-trigger="change, submit"
        hx-sync="#poll:replace" hx-select="#live" hx-target="#live" hx-swap="outerHTML settle:0ms"
        hx-push-url="true" hx-select-oob="#freshness,#tabs,#periods,#filter-bar,#choices">
    @template.part.hiddenParameters(Links.without(bar.address(), "measure", "function", "by"))
    <label>Measure
      <select name="measure" id="measure">
        <option value="${Exploration.COUNT}">Number of instances</option>
        <optgroup label="KPIs">
          @for(Kpi kpi : choices.kpis())
            <option value="${kpi.name()}" selected="${kpi.name().equals(view.measure())}">${kpi.title()}</option>
          @endfor
        </optgroup>
        @template.filter.attributes(choices.attributes(), view.measure(), Exploration.OF)
      </select>
    </label>
    @if(!choices.functions().isEmpty())
      <label>Shown as
        <select name="${choices.functions().size() > 1 ? "function" : null}" id="function">
          @for(String function : choices.functions())
            <option value="${function}" selected="${function.equals(view.function())}"
              >${ExploreChoices.words(function)}</option>
          @endfor
        </select>
      </label>
    @endif
    @for(int index = 0; index < Exploration.MOST_DIMENSIONS; index++)
      <label hidden="${choices.isHistogram() || index > view.by().size()}">${index == 0 ? "Broken down by" : "And by"}
        <select name="by" id="by-${index}">
          <option value="">Nothing</option>
          @if(!choices.ownDimensions().isEmpty())
            <optgroup label="Of this KPI">
              @for(String name : choices.ownDimensions())
                <option value="${name}" selected="${name.equals(choices.by(index))}">${Fields.label(name)}</option>
              @endfor
            </optgroup>
          @endif
          @template.filter.attributes(choices.attributes(), choices.by(index))
        </select>
      </label>
    @endfor
    @if(mayKeep)
      <div class="row last">
        @if(page.changing() != null)
          <a class="button" href="${page.kept().editor(page.changing())}">Update the KPI</a>
        @endif
        <a class="button" href="${page.kept().editor(null)}">Keep as a ${page.changing() == null ? "" : "new "}KPI</a>
      </div>
    @endif
  </form>
  @for(String problem : choices.problems())
    @template.part.notice(tone = "warning", content = @`<b>A choice is left out.</b> ${problem}.`)
  @endfor
</div>
