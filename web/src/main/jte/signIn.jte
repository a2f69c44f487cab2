@param dev.procession.web.page.SignInPage.Form page
@template.part.frame(title = "Sign in", user = null, content = @`
  <form class="card alone stack" method="post" action="/login">
    <h1 class="brand">@template.part.brand()</h1>
    <p class="quiet">Sign in to see how your processes are doing.</p>
    @if(page.refusal() != null)
      @template.part.notice(tone = "bad", content = @`<b role="alert">${page.refusal()}</b>`)
    @endif
    <input type="hidden" name="next" value="${page.next()}">
    <label>User name
      <input name="user" value="${page.user()}" autocomplete="username" autocapitalize="none" required autofocus>
    </label>
    <label>Password
      <input name="password" type="password" autocomplete="current-password" required>
    </label>
    <button class="primary">Sign in</button>
  </form>
`)
