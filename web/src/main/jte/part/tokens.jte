@import dev.procession.ejb.user.Token
@import dev.procession.web.page.Links
@import dev.procession.engine.wording.Wording
@import java.util.List
@param String owner
@param List<Token> tokens
<section class="card stack">
  <div>
    <h2>API tokens</h2>
    <p class="quiet">A program sends one as <code>Authorization: Bearer</code>, and may do what ${owner} may.</p>
  </div>
  <ul class="entries">
    @for(Token token : tokens)
      <li>
        <div><b>${token.name()}</b><p class="quiet">Made ${Wording.time(token.created())}</p></div>
        @template.part.action("DELETE " + Links.with("/api/tokens/" + token.id(), "user", owner), "Revoke")
      </li>
    @endfor
  </ul>
  <form class="row upload" data-api="POST /api/tokens?user=${Links.escaped(owner)}&name={name}" data-version="none"
        data-say="Copy the token now, since it is not shown again: {token}">
    <label>What it is for <input name="name" required maxlength="100"></label>
    <button>Make a token</button>
  </form>
</section>
