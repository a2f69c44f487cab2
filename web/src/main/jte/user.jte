@import dev.procession.ejb.user.User
@import dev.procession.web.page.Links
@import dev.procession.web.user.UserPages
@param UserPages.OneView page
@param User user
!{String name = page.shown().name(); String api = "/api/users/" + Links.escaped(name);}
@template.part.frame(title = name, user = user, section = "Users", content = @`
  <nav class="trail" aria-label="Breadcrumb"><a href="/users">Users</a> /</nav>
  <div class="heading">
    <h1>${name}</h1>
    <form data-api="DELETE ${api}" data-version="${page.shown().version()}" data-go="/users"
          data-confirm="Delete this user, with all tokens and subscriptions?">
      <button>Delete this user</button>
    </form>
  </div>
  <div class="columns even">
    <form class="card stack" data-api="PUT ${api}" data-version="${page.shown().version()}"
          data-body="json" data-say="The changes are saved.">
      @template.part.roleFields(page.processes(), page.shown())
      <label>New password
        <input name="password" type="password" minlength="8" placeholder="Unchanged" autocomplete="new-password">
        <small>A new password signs ${name} out everywhere, and revokes all their tokens.</small>
      </label>
      <button class="primary">Save</button>
    </form>
    @template.part.tokens(name, page.tokens())
  </div>
`)
