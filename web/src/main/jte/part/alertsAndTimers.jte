@import dev.procession.ejb.delivery.alert.Alerts
@import dev.procession.ejb.user.Role
@import dev.procession.ejb.user.User
@import dev.procession.engine.forecast.Outlook
@import dev.procession.engine.wording.Wording
@import dev.procession.web.instance.InstancePage
@import dev.procession.web.instance.ValueWording
@import java.time.Instant
@import java.util.Map
@param InstancePage.View page
@param User user
!{ValueWording values = page.values(); Instant now = Instant.now();}
@if(!page.alerts().isEmpty())
  <section class="card stack">
    <h2>Alerts</h2>
    @for(Alerts.Alert alert : page.alerts())
      <div>
        <p>${alert.message()}</p>
        <p class="quiet">${values.time(alert.time())}</p>
      </div>
      <div class="row">
        @template.part.alertStatus(alert.status())
        @if(alert.status().equals("open") && user.is(Role.EDITOR))
          @template.part.action("POST /api/alerts/" + alert.id() + "/acknowledge", "Acknowledge")
        @endif
      </div>
    @endfor
  </section>
@endif
@if(!page.details().deadlines().isEmpty())
  <section class="card stack" id="deadlines">
    <h2>Pending deadlines</h2>
    <dl class="pairs">
      @for(Outlook.DeadlineRisk deadline : page.details().deadlines().stream().limit(20).toList())
        <div>
          <dt>${Wording.label(deadline.trigger())}</dt>
          <dd>${Wording.fromNow(deadline.due(), now)}<small>${values.time(deadline.due())}</small></dd>
        </div>
        @if(deadline.risk() != null)
          <div>
            <dt>Risk of missing it</dt>
            <dd>@template.queue.risk(deadline.risk())<small>${deadline.basis()}</small></dd>
          </div>
        @endif
      @endfor
    </dl>
  </section>
@endif
@if(page.details().autoEnd() != null)
  <section class="card stack" id="auto-end">
    <h2>If no more events come</h2>
    <dl class="pairs">
      <div>
        <dt>Counts as completed</dt>
        <dd>
          ${Wording.fromNow(page.details().autoEnd(), now)}<small>${values.time(page.details().autoEnd())}</small>
        </dd>
      </div>
    </dl>
  </section>
@endif
@if(!page.details().runningStopwatches().isEmpty())
  <section class="card stack" id="stopwatches">
    <h2>Running stopwatches</h2>
    <dl class="pairs">
      @for(Map.Entry<String, Instant> stopwatch : page.details().runningStopwatches().entrySet())
        <div>
          <dt>${Wording.label(stopwatch.getKey())}</dt>
          <dd>
            started ${Wording.fromNow(stopwatch.getValue(), now)}<small>${values.time(stopwatch.getValue())}</small>
          </dd>
        </div>
      @endfor
    </dl>
  </section>
@endif
