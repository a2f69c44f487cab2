@import dev.procession.ejb.operations.removal.Mentions
@import dev.procession.ejb.user.User
@import dev.procession.engine.wording.Wording
@import dev.procession.web.repair.RemovalPages
@param RemovalPages.MentionsView page
@param User user
@template.part.frame(title = "Mentions of " + page.name(), user = user, section = "Operations", content = @`
  <nav class="trail" aria-label="Breadcrumb"><a href="/operations/repairs">Repairs</a> /</nav>
  <h1>Rejected messages that still mention ${page.name()}</h1>
  <p class="quiet">
    They have it as a word, but may be about something else, so they were kept. Those of other processes are not ticked.
  </p>
  <form class="stack" data-api="POST /api/rejected/erase" data-body="json" data-say="{result}"
        data-confirm="Erase the ticked messages? This cannot be undone.">
    <ul class="card entries" id="mentions">
      @for(Mentions.Mention mention : page.mentions().items())
        <li>
          <div>
            <a href="/operations/repairs/${mention.id()}">Message ${mention.id()}</a>,
            in the chain ${mention.chain()}, ${Wording.time(mention.received())}${mention.settled() ? ", settled" : ""}
            @if(mention.process() != null)
              <p>It is about <b>${mention.instance() == null ? "" : mention.instance() + " in "}${mention.process()}</b>.</p>
            @endif
            <p class="quiet">${mention.reason()}</p>
          </div>
          <label class="tick">
            <input type="checkbox" name="ids" value="${mention.id()}" checked="${!page.isForeign(mention)}"
                   aria-label="Erase message ${mention.id()}"> Erase
          </label>
        </li>
      @endfor
    </ul>
    @template.part.pager(page.address(), page.first(), page.mentions().next())
    <div class="row">
      <button class="danger">Erase the ticked messages</button>
      <a class="button" href="${page.onward()}">Keep them</a>
    </div>
  </form>
`)
