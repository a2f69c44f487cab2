@import dev.procession.ejb.user.User
@import dev.procession.engine.field.Column
@import dev.procession.engine.wording.Wording
@import dev.procession.web.filter.FilterBar
@import dev.procession.web.instance.InstanceAnswer
@import dev.procession.web.instance.InstanceList
@import dev.procession.web.instance.ValueWording
@import dev.procession.web.page.Links
@import java.time.Instant
@import java.util.List
@import java.util.Locale
@param InstanceList page
@param User user
!{ValueWording values = page.values(); FilterBar bar = page.bar(); String process = bar.process();}
!{List<Column> columns = page.columns();}
@template.part.frame(title = "Instances · " + values.model().title(), user = user, content = @`
  <div class="heading">
    <h1>${values.model().title()}</h1>
    <p class="freshness" id="freshness">As of ${Wording.clock(Instant.now(), values.model().zone())}</p>
  </div>
  @template.part.tabs(bar, "Instances")
  @template.part.filterBar(bar = bar)
  <form class="row" role="search" action="${Links.instances(process)}"
        hx-get="${Links.instances(process)}" hx-trigger="input delay:250ms, submit"
        hx-sync="this:replace" hx-select="#results" hx-target="#results"
        hx-select-oob="#freshness,#tabs,#periods,#filter-bar,#exports"
        hx-swap="outerHTML" hx-replace-url="true">
    @template.part.hiddenParameters(Links.without(bar.address(), "search", "status"))
    <input type="search" name="search" value="${page.chosen("search")}" placeholder="Search by ID"
           aria-label="Search by ID" autocomplete="off">
    <div class="choices" role="radiogroup" aria-label="Status">
      @for(String label : page.statuses())
        !{String value = label.equals("All") ? "" : label.toLowerCase(Locale.ROOT);}
        <label>
          <input class="unseen" type="radio" name="status" value="${value}"
                 checked="${value.equalsIgnoreCase(page.chosen("status"))}">${label}
        </label>
      @endfor
    </div>
    <div class="row last" id="exports">
      <a class="button" download href="${page.export("instances")}">Export as CSV</a>
      <a class="button" download href="${page.export("events")}">Export their events</a>
    </div>
  </form>
  <div class="stack" id="results">
    @template.part.factsState(bar)
    @if(bar.lacksEnd())
      @template.part.noEnd(process, user)
    @endif
    @if(page.problem() != null)
      @template.part.notice(tone = "bad", content = @`<b>That order is not applied.</b> ${page.problem()}.`)
    @endif
    @if(!page.parts().isEmpty())
      <p class="parts">
        This KPI is computed from others. Show only those behind:
        @for(FilterBar.Chip part : page.parts())
          <a href="${part.link()}">${part.text()}</a>
        @endfor
      </p>
    @endif
    @if(page.exact() != null && (page.instances() == null || !page.instances().items().equals(List.of(page.exact()))))
      <p>Exact match: <a href="${Links.instance(process, page.exact().id())}">${page.exact().id()}</a></p>
    @endif
    @if(page.instances() == null)
      @template.part.retry("#results")
    @elseif(page.instances().items().isEmpty())
      <p class="card empty">${bar.filter().isEmpty() ? "There are no instances yet." : "No instance matches."}</p>
    @else
      <div class="card table" role="region" aria-label="Instances" tabindex="0">
        <table>
          <thead>
            <tr>
              @template.part.sortable(page, "instance")
              <th scope="col">Status</th>
              @template.part.sortable(page, "started")
              @if(page.showsAge())
                @template.part.sortable(page, "age", true)
              @endif
              @template.part.sortable(page, "span", true)
              @template.part.sortable(page, "events", true)
              @for(Column column : columns)
                @template.part.sortable(page, column.name(), ValueWording.isAmount(column))
              @endfor
            </tr>
          </thead>
          <tbody>
            @for(InstanceAnswer instance : page.instances().items())
              <tr>
                <th scope="row"><a href="${Links.instance(process, instance.id())}">${instance.id()}</a></th>
                <td>@template.part.status(instance.status(), bar.lacksEnd())</td>
                <td>${values.time(instance.started())}</td>
                @if(page.showsAge())
                  <td class="amount">${ValueWording.age(instance)}</td>
                @endif
                <td class="amount">${ValueWording.span(instance)}</td>
                <td class="amount">${Wording.number(instance.events())}</td>
                @for(Column column : columns)
                  <td class="${ValueWording.isAmount(column) ? "amount" : null}">${values.text(instance, column)}</td>
                @endfor
              </tr>
            @endfor
          </tbody>
        </table>
      </div>
    @endif
    @if(page.instances() != null)
      @template.part.pager(bar.address(), page.first(), page.instances().next())
    @endif
  </div>
`)
