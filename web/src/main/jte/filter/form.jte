@import dev.procession.ejb.user.User
@import dev.procession.engine.model.filter.Comparison
@import dev.procession.engine.wording.Wording
@import dev.procession.web.filter.FilterForm
@import dev.procession.web.page.Links
@import java.util.List
@import java.util.Map
@param FilterForm page
@param User user
!{String self = Links.dashboard(page.process()) + "/filter/form";}
<form class="card stack" id="filter-form" hx-get="${self}" hx-target="this" hx-swap="outerHTML settle:0ms"
      hx-vals='{"apply": "true"}' hx-sync="this:replace">
  <input type="hidden" name="back" value="${page.back()}">
  <input type="hidden" name="opened" value="${page.what()}">
  <select name="what" id="filter-what" aria-label="Filter by" hx-get="${self}" hx-include="closest form"
          hx-vals='{"apply": ""}'>
    <option value="">Filter by…</option>
    @template.filter.attributes(attributes = page.attributes(), prefix = "value:", chosen = page.what())
    <optgroup label="Its way">
      @for(Map.Entry<String, String> way : FilterForm.ABOUT_THE_WAY.entrySet())
        <option value="${way.getKey()}" selected="${way.getKey().equals(page.what())}">${way.getValue()}</option>
      @endfor
    </optgroup>
  </select>
  @if(page.what().equals("order"))
    @for(String name : List.of("earlier", "later"))
      <label>${name.equals("earlier") ? "First" : "And some time later"}
        <select name="${name}">
          @for(FilterForm.Choice choice : page.choices())
            <option value="${choice.value()}">${choice.text()}</option>
          @endfor
        </select>
      </label>
    @endfor
  @elseif(!page.what().isEmpty())
    @if(page.isSearchable())
      <input type="search" name="find" value="${page.find()}" placeholder="Find" aria-label="Find" autocomplete="off"
             hx-get="${self}" hx-trigger="input changed delay:200ms" hx-include="closest form"
             hx-vals='{"apply": ""}' hx-select="#filter-choices" hx-target="#filter-choices">
    @endif
    @if(page.choices().size() > 1)
      <p class="quiet">${page.meaningOfTicks()}</p>
    @endif
    <div class="ticks" id="filter-choices">
      @for(FilterForm.Choice choice : page.choices())
        <label class="tick">
          <input type="checkbox" name="tick" value="${choice.value()}" checked="${choice.ticked()}">
          <span>${choice.text()}</span>
          <small class="amount">${choice.instances() < 0 ? "" : Wording.number(choice.instances())}</small>
        </label>
      @else
        @if(!page.find().isEmpty() || page.comparisons().isEmpty())
          <p class="quiet">None of these instances has one${page.find().isEmpty() ? "" : " like that"}.</p>
        @endif
      @endfor
      @if(page.hasMore())
        <p class="quiet">These are the commonest.${page.isSearchable() ? " Type above to find others." : ""}</p>
      @endif
    </div>
    @if(!page.comparisons().isEmpty())
      <div class="row condition">
        <select name="is" aria-label="Comparison">
          @for(Comparison each : page.comparisons())
            <option value="${each.symbol()}" selected="${each.symbol().equals(page.comparison())}"
              >${page.choices().isEmpty() ? "" : "or "}${each.words()}</option>
          @endfor
        </select>
        <input name="value" value="${page.value()}" aria-label="Compared with" placeholder="${page.example()}">
      </div>
    @endif
  @endif
  @if(page.problem() != null)
    <div role="alert">
      @template.part.notice(tone = "bad", content = @`<b>The filter was not added.</b> ${page.problem()}.`)
    </div>
  @endif
  @if(!page.what().isEmpty())
    <button class="primary">Filter</button>
  @endif
</form>
