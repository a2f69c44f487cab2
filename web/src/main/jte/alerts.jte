@import dev.procession.ejb.delivery.alert.Alerts
@import dev.procession.ejb.user.Role
@import dev.procession.ejb.user.User
@import dev.procession.engine.model.Model
@import dev.procession.web.alert.AlertPages
@import dev.procession.web.page.Links
@import dev.procession.engine.wording.Wording
@import java.util.List
@param AlertPages.Inbox page
@param User user
@template.part.frame(title = "Alerts", user = user, section = "Alerts", content = @`
  @template.part.live(heading = "Alerts", freshness = page.freshness(), controls = @`
    @template.part.alertTabs("Inbox")
    <div class="row">
      <nav class="choices" aria-label="Status">
        @for(String status : List.of("open", "acknowledged", "resolved", "withdrawn", "all"))
          <a href="${Links.with(page.address(), "status", status)}"
             aria-current="${status.equals(page.status()) ? "true" : null}">${Wording.label(status)}</a>
        @endfor
      </nav>
      <form class="row">
        @template.part.hiddenParameters(Links.without(page.address(), "process"))
        <select name="process" aria-label="Process">
          <option value="">All processes</option>
          @for(String process : page.processes())
            <option value="${process}" selected="${process.equals(page.process())}">${process}</option>
          @endfor
        </select>
        <button>Show</button>
      </form>
    </div>
  `, content = @`
    @if(page.alerts().items().isEmpty())
      <p class="card empty">There are no ${page.status().equals("all") ? "" : page.status()} alerts.</p>
    @else
      <%-- Here and not among the controls, so that each names the alerts that are shown with it. --%>
      @if(user.is(Role.EDITOR) && page.status().equals("open"))
        <div class="row end">
          @if(!page.first() || page.alerts().next() != null)
            <form data-api="POST ${page.acknowledgeEveryPage()}" data-say="Alerts acknowledged: {acknowledged}."
                  data-confirm="Acknowledge the open alerts on every page of this list, also those that you have not seen?">
              <button>Acknowledge every page</button>
            </form>
          @endif
          <form data-api="POST ${page.acknowledgeShown()}" data-say="Alerts acknowledged: {acknowledged}."
                data-confirm="Acknowledge the ${Wording.count(page.alerts().items().size(), "alert")} on this page?">
            <button>Acknowledge all</button>
          </form>
        </div>
      @endif
      <ul class="card entries">
        @for(Alerts.Alert alert : page.alerts().items())
          !{Model model = page.models().get(alert.process());}
          !{String kpi = model.kpi(alert.trigger()).isEmpty() ? Links.dashboard(alert.process()) : Links.kpi(alert.process(), alert.trigger());}
          <li>
            <div>
              <a href="${alert.instance() == null ? kpi : Links.instance(alert.process(), alert.instance())}"
              >${alert.message()}</a>
              <p class="quiet">
                ${model.title()} · ${Wording.time(alert.time(), model.zone())}
                @if(alert.history()) · found in history, so nobody was told@endif
                @if(alert.acknowledgedBy() != null) · acknowledged by ${alert.acknowledgedBy()}@endif
              </p>
            </div>
            @template.part.alertStatus(alert.status())
            @if(alert.status().equals("open") && user.is(Role.EDITOR))
              @template.part.action("POST /api/alerts/" + alert.id() + "/acknowledge", "Acknowledge")
            @endif
          </li>
        @endfor
      </ul>
    @endif
    @template.part.pager(page.address(), page.first(), page.alerts().next())
  `)
`)
