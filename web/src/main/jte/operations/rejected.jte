@import dev.procession.ejb.user.User
@import dev.procession.engine.wording.Wording
@import dev.procession.web.repair.RejectedRoutes
@param RejectedRoutes.Answer page
@param User user
@template.part.frame(title = "Message " + page.id(), user = user, section = "Operations", content = @`
  <nav class="trail" aria-label="Breadcrumb"><a href="/operations/repairs">Repairs</a> /</nav>
  <h1>Message ${page.id()}</h1>
  @template.part.notice(tone = page.settled() ? "completed" : "bad", content = @`
    <b>${page.settled() ? "Settled" : "Rejected"}.</b> ${page.reason()}.
    It stopped at ${page.plugin()} in the chain ${page.chain()}, on its way ${page.outbound() ? "out" : "in"},
    ${Wording.time(page.received())}.
  `)
  <form class="card narrow stack" data-api="POST /api/rejected/${page.id()}/replace" data-body="event"
        data-go="/operations/repairs">
    <label>${page.truncated() ? "The beginning of its body" : "Its body"}
      <textarea name="event" rows="12" readonly="${page.settled()}">${page.body()}</textarea>
    </label>
    @if(!page.settled())
      <div class="row"><button class="primary">Send it on as written here</button></div>
    @endif
  </form>
`)
