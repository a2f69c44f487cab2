@import dev.procession.ejb.delivery.alert.Subscriptions
@import dev.procession.ejb.user.Role
@import dev.procession.ejb.user.User
@import dev.procession.web.alert.AlertPages
@import dev.procession.engine.wording.Wording
@import java.math.BigDecimal
@param AlertPages.SubscriptionsView page
@param User user
@template.part.frame(title = "Subscriptions", user = user, section = "Alerts", content = @`
  @template.part.live(heading = "Alerts", freshness = page.freshness(), controls = @`
    @template.part.alertTabs("Subscriptions")
  `, content = @`
    @if(page.subscriptions().isEmpty())
      <p class="card empty">You have no subscriptions yet.</p>
    @else
      <ul class="card entries">
        @for(Subscriptions.Subscription each : page.subscriptions())
          <li>
            <div>
              <b>${each.address()}</b>
              <p class="quiet">
                ${Wording.label(each.kind())} · ${each.process() == null ? "all processes" : each.process()}
                · ${each.every() == 0 ? "at once" : "at most every " + Wording.duration(BigDecimal.valueOf(each.every()))}
                · by ${each.owner()}
                @if(each.delivered() != null) · last sent ${Wording.time(each.delivered())}@endif
                @if(each.waiting() > 0) · ${Wording.number(each.waiting())} waiting@endif
                @if(each.setAside() > 0) · ${Wording.number(each.setAside())} given up on@endif
              </p>
              @if(each.suspended() != null)
                <p>@template.part.badge("warning", "Suspended") ${each.suspended()}</p>
              @elseif(each.failure() != null)
                <p>@template.part.badge("bad", "Not delivered") ${each.failure()}</p>
              @endif
            </div>
            @if(each.failure() != null || each.setAside() > 0)
              @template.part.action(api = "POST /api/subscriptions/" + each.id() + "/retry", text = "Try again",
                                    say = "Sending again. The list shows how it goes.")
            @endif
            @template.part.action(api = "DELETE /api/subscriptions/" + each.id(), text = "Unsubscribe",
                                  say = "The subscription has ended.")
          </li>
        @endfor
      </ul>
    @endif
  `)
  <div class="tiles wide top">
    <form class="card stack" id="by-mail" data-api="POST /api/subscriptions" data-body="json"
          data-say="Alerts go to {address}.">
      <h2>Get alerts by mail</h2>
      @if(page.mail() == null)
        @template.part.notice(tone = "warning", content = @`No mail goes out until an admin sets a mail server.`)
      @endif
      <label>Mail address <input name="mail" type="email" autocomplete="email" required></label>
      @template.part.subscriptionFields(page.processes())
    </form>
    @if(user.is(Role.ADMIN))
      <form class="card stack" data-api="POST /api/subscriptions" data-body="json" data-say="Alerts go to {address}.">
        <h2>Post alerts to a webhook</h2>
        <label>Its address <input name="webhook" type="url" placeholder="https://" required></label>
        @template.part.subscriptionFields(page.processes())
      </form>
      @template.part.mailServer(page.mail(), page.site())
    @endif
  </div>
`)
