@import dev.procession.ejb.monitor.Monitors
@import dev.procession.ejb.user.User
@import dev.procession.engine.monitor.InstanceView
@import dev.procession.web.monitor.MonitorPages
@import dev.procession.web.page.Links
@import dev.procession.engine.wording.Wording
@import java.time.Instant
@param MonitorPages.OneView page
@param User user
@template.part.frame(title = page.monitor().name(), user = user, section = "Operations", content = @`
  <nav class="trail" aria-label="Breadcrumb"><a href="/operations/monitors">Monitors</a> /</nav>
  <div class="heading">
    <h1>${page.monitor().name()}</h1>
    <p class="freshness">As of ${Wording.time(Instant.now())}</p>
  </div>
  @if(page.monitor().failures() > 0)
    <p>@template.part.badge("bad", Wording.count(page.monitor().failures(), "failure")) ${page.monitor().lastFailure()}</p>
  @endif
  <div class="tiles wide top">
    @for(Monitors.Presence presence : page.contexts().items())
      <section class="card stack">
        <h2>${presence.name()} <span class="quiet">· ${Wording.count(presence.count(), "instance")}</span></h2>
        @if(presence.instances().size() < presence.count())
          <p class="quiet">
            Showing ${Wording.number(presence.offset() + 1)} to ${Wording.number(presence.offset() + presence.instances().size())}, oldest first.
          </p>
        @endif
        @for(InstanceView instance : presence.instances())
          <dl class="pairs">
            @for(var variable : instance.variables().entrySet())
              <div><dt>${variable.getKey()}</dt><dd><code>${variable.getValue()}</code></dd></div>
            @endfor
            @for(var site : instance.listeners().entrySet())
              <div><dt>Listeners at ${site.getKey()}</dt><dd>${Wording.number(site.getValue())}</dd></div>
            @endfor
            @for(String channel : instance.channels())
              <div><dt>Subscribed to</dt><dd>${channel}</dd></div>
            @endfor
          </dl>
        @endfor
      </section>
    @else
      <p class="card empty">It has no instance.</p>
    @endfor
  </div>
  @template.part.pager("/operations/monitors/" + Links.escaped(page.monitor().name()), page.first(),
      page.contexts().next())
`)
