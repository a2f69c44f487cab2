@import dev.procession.ejb.user.Role
@import dev.procession.ejb.user.User
@import dev.procession.engine.field.Column
@import dev.procession.engine.wording.Wording
@import dev.procession.web.instance.InstanceAnswer
@import dev.procession.web.instance.InstancePage
@import dev.procession.web.instance.Repaired
@import dev.procession.web.instance.TimelineEntry
@import dev.procession.web.instance.ValueWording
@import dev.procession.web.page.Links
@import dev.procession.web.repair.RemovalPages
@import java.time.Instant
@param InstancePage.View page
@param User user
!{ValueWording values = page.values(); InstanceAnswer instance = page.details().instance();}
!{String address = Links.instance(instance.process(), instance.id()); boolean runs = page.details().age() != null && !page.lacksEnd();}
@template.part.frame(title = instance.id() + " · " + values.model().title(), user = user, content = @`
  @if(values.model().conformance().isOn())
    @template.diagram.assets()
  @endif
  <nav class="trail" aria-label="Breadcrumb">
    <a href="${Links.dashboard(instance.process())}">${values.model().title()}</a> /
    <a href="${Links.instances(instance.process())}">Instances</a> /
  </nav>
  @template.part.live(heading = instance.id(), freshness = page.freshness(), controls = @`
    @if(instance.fault() != null && user.is(Role.ADMIN))
      <div class="row">
        @template.part.action(api = "POST /api" + address + "/retry", text = "Retry", say = "{result}",
            version = page.version())
        @if(page.failedEvent() != null)
          @template.part.action(api = "POST /api" + address + "/skip", text = "Skip the event", say = "{result}",
              confirm = "Leave " + Repaired.eventOf(instance.fault()) + " out for good?", version = page.version())
          <details class="popup broad">
            <summary class="button">Replace the event</summary>
            <form class="card stack" data-api="POST /api${address}/replace" data-body="event"
                  data-say="{result}" data-version="${page.version()}">
              <label>The event as it should be <textarea name="event" rows="8">${page.failedEvent()}</textarea></label>
              <button class="primary">Replace</button>
            </form>
          </details>
        @endif
      </div>
    @endif
  `, content = @`
    @if(instance.fault() != null)
      @template.part.fault(instance.fault())
    @endif
    @if(page.lacksEnd())
      @template.part.noEnd(instance.process(), user)
    @endif
    <dl class="card figures small">
      <div><dt>Status</dt><dd>@template.part.status(instance.status(), page.lacksEnd())</dd></div>
      @if(runs)
        <div><dt>Age</dt><dd>${ValueWording.age(instance)}</dd></div>
      @else
        <div><dt>Span</dt><dd>${ValueWording.span(instance)}</dd></div>
      @endif
      <div><dt>Started</dt><dd>${values.time(instance.started())}</dd></div>
      @if(runs)
        <div><dt>Last event</dt><dd>${Wording.fromNow(instance.latest(), Instant.now())}</dd></div>
      @else
        <div><dt>Ended</dt><dd>${values.time(instance.ended())}</dd></div>
      @endif
    </dl>
    @if(page.diagram() != null)
      @template.diagram.instance(page.diagram(), values)
    @elseif(values.model().conformance().isOn())
      <p class="card" id="path">
        @template.part.badge("completed", "Undecided")
        The diagram that it runs on is not known, or its engine has moved it to another one.
      </p>
    @endif
    <div class="columns">
      <section class="card stack">
        <h2>Timeline <span class="quiet">· ${Wording.count(instance.events(), "event")} applied</span></h2>
        <ol class="timeline">
          @for(TimelineEntry entry : page.timeline().items())
            @template.part.timelineEntry(entry, values, user)
          @endfor
        </ol>
        @template.part.pager(address, page.first(), page.timeline().next())
      </section>
      <aside class="stack">
        @template.part.alertsAndTimers(page, user)
        @if(runs)
          @template.part.forecast(page)
        @endif
        @if(!page.linked().isEmpty())
          <section class="card stack" id="links">
            <h2>Takes events from</h2>
            <dl class="pairs">
              @for(InstancePage.Linked linked : page.linked())
                @template.part.linkedInstances(linked, user)
              @endfor
            </dl>
          </section>
        @endif
        @if(!page.linkedFrom().isEmpty())
          <section class="card stack" id="linked-from">
            <h2>Also counts in</h2>
            <dl class="pairs">
              @for(InstancePage.Linked linked : page.linkedFrom())
                @template.part.linkedInstances(linked, user)
              @endfor
            </dl>
          </section>
        @endif
        @if(!values.columns().isEmpty())
          <section class="card stack" id="values">
            <h2>Values</h2>
            <dl class="pairs">
              @for(Column column : values.columns())
                <div><dt>${Wording.label(column.name())}</dt><dd>${values.text(instance, column)}</dd></div>
              @endfor
            </dl>
          </section>
        @endif
        @if(user.is(Role.ADMIN) && page.erasable())
          <form class="action" data-api="DELETE /api${address}" data-go="${RemovalPages.mentionsAddress(instance.process(), instance.id())}"
                data-confirm="Erase ${instance.id()} with its events, alerts, rejected messages and share of all figures? This cannot be undone."
                data-say="The instance is erased. Events that went with it: {events}. Rejected messages: {rejected}.">
            <button>Erase this instance</button>
          </form>
        @endif
      </aside>
    </div>
  `)
`)
