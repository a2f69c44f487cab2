@import dev.procession.ejb.analysis.Selection
@import dev.procession.ejb.user.User
@import dev.procession.engine.field.Column
@import dev.procession.web.instance.InstanceAnswer
@import dev.procession.web.instance.InstanceList
@import dev.procession.web.instance.ValueWording
@import dev.procession.web.page.Links
@import dev.procession.engine.wording.Wording
@import java.time.Instant
@import java.util.List
@import java.util.Locale
@param InstanceList page
@param User user
!{ValueWording values = page.values(); String process = values.model().process();}
!{List<Column> columns = values.columns(); String status = page.selection().status();}
@template.part.frame(title = "Instances · " + values.model().title(), user = user, content = @`
  <div class="heading">
    <h1>${values.model().title()}</h1>
    <p class="freshness" id="freshness">As of ${Wording.clock(Instant.now(), values.model().zone())}</p>
  </div>
  @template.part.tabs(process, "Instances")
  <form class="row" role="search" action="${Links.instances(process)}"
        hx-get="${Links.instances(process)}" hx-trigger="input delay:250ms, submit"
        hx-sync="this:replace" hx-select="#results" hx-select-oob="#freshness" hx-target="#results"
        hx-swap="outerHTML" hx-replace-url="true">
    @template.part.hiddenParameters(Links.without(page.address(), "search", "status"))
    <input type="search" name="search" value="${page.selection().search()}" placeholder="Search by ID"
           aria-label="Search by ID" autocomplete="off">
    <div class="choices" role="radiogroup" aria-label="Status">
      @for(String label : List.of("All", "Running", "Completed", "Parked"))
        !{String value = label.equals("All") ? "" : label.toLowerCase(Locale.ROOT);}
        <label>
          <input class="unseen" type="radio" name="status" value="${value}"
                 checked="${value.equals(status == null ? "" : status)}">${label}
        </label>
      @endfor
    </div>
  </form>
  <div class="stack" id="results">
    @template.part.filters(page)
    @if(page.exact() != null && !page.instances().items().equals(List.of(page.exact())))
      <p>Exact match: <a href="${Links.instance(process, page.exact().id())}">${page.exact().id()}</a></p>
    @endif
    @if(page.instances().items().isEmpty())
      <p class="card empty">
        ${page.selection().equals(Selection.ALL) ? "There are no instances yet." : "No instance matches."}
      </p>
    @else
      <div class="card table" role="region" aria-label="Instances" tabindex="0">
        <table>
          <thead>
            <tr>
              @template.part.sortable(page, "instance")
              <th scope="col">Status</th>
              @template.part.sortable(page, "started")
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
                <td>@template.part.status(instance.status())</td>
                <td>${values.time(instance.started())}</td>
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
    @template.part.pager(page.address(), page.first(), page.instances().next())
  </div>
`)
