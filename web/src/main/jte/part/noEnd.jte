@import dev.procession.ejb.user.Role
@import dev.procession.ejb.user.User
@import dev.procession.web.page.Links
@param String process
@param User user
@param String consequence = "so it is not known which are still under way"
@template.part.notice(tone = "info", content = @`
  <span id="no-end">Nothing marks the end of an instance, ${consequence}.</span>
  @if(user.is(Role.ADMIN))
    <a download="${process}.yaml" href="/api${Links.dashboard(process)}/draft">Download a draft</a> that
    proposes an end, and <a href="/operations/models">deploy a model</a> with it.
  @else
    An admin can give the process a model with an end.
  @endif
`)
