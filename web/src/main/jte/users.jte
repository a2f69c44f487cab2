@import dev.procession.ejb.user.User
@import dev.procession.web.page.Links
@import dev.procession.engine.wording.Wording
@import dev.procession.web.user.UserPages
@param UserPages.ListView page
@param User user
@template.part.frame(title = "Users", user = user, section = "Users", content = @`
  <h1>Users</h1>
  <div class="columns even">
    <div class="stack">
      <ul class="card entries" id="users">
        @for(User each : page.users().items())
          <li>
            <div>
              <a href="/users/${Links.escaped(each.name())}">${each.name()}</a>
              @if(each.processes() != null)
                <p class="quiet">Only ${String.join(", ", each.processes())}</p>
              @endif
            </div>
            <span class="quiet">${Wording.label(each.role())}</span>
          </li>
        @endfor
      </ul>
      @template.part.pager("/users", page.first(), page.users().next())
    </div>
    <form class="card stack" data-api="POST /api/users" data-body="json" data-say="{name} can sign in now.">
      <h2>Add a user</h2>
      <div class="pair">
        <label>Name <input name="name" required autocomplete="off" autocapitalize="none"></label>
        <label>Password <input name="password" type="password" minlength="8" required autocomplete="new-password"></label>
      </div>
      @template.part.roleFields(page.processes())
      <button class="primary">Add</button>
    </form>
  </div>
`)
