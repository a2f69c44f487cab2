@import dev.procession.ejb.user.Role
@import dev.procession.ejb.user.User
@import gg.jte.Content
@param String title
@param User user
@param String section = ""
@param Content content
<!DOCTYPE html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <%-- The content security policy allows neither inline styles nor evaluated code. --%>
  <meta name="htmx-config" content='{"includeIndicatorStyles": false, "attributesToSettle": [],
    "allowEval": false, "allowScriptTags": false, "historyCacheSize": 0,
    "refreshOnHistoryMiss": true, "timeout": 15000}'>
  <title>${title} · Procession</title>
  <link rel="icon" href="/assets/icon.svg">
  <link rel="stylesheet" href="/assets/frame.css">
  <link rel="stylesheet" href="/assets/parts.css">
  <link rel="stylesheet" href="/assets/forms.css">
  <link rel="stylesheet" href="/assets/filter.css">
  <link rel="stylesheet" href="/assets/print.css" media="print">
  <script defer src="/webjars/htmx.org/2.0.4/dist/htmx.min.js"></script>
  <script type="module" src="/assets/live.js"></script>
  <script type="module" src="/assets/actions.js"></script>
  <script type="module" src="/assets/filter.js"></script>
  <script type="module" src="/assets/print.js"></script>
</head>
<body>
  @if(user != null)
    <a class="skip" href="#content">Skip to content</a>
    <header class="bar">
      <div>
        <a class="brand" href="/">@template.part.brand()</a>
        <nav aria-label="Main">
          @if(user.is(Role.VIEWER))
            @template.part.tab("/", "Overview", section)
            @template.part.tab("/alerts", "Alerts", section)
          @endif
          @if(user.is(Role.ADMIN))
            @template.part.tab("/operations", "Operations", section)
            @template.part.tab("/users", "Users", section)
          @endif
        </nav>
        <form method="post" action="/logout">
          <a href="/account" title="Your password and tokens">${user.name()}</a>
          <button>Sign out</button>
        </form>
      </div>
    </header>
  @endif
  <main id="content">
    <div id="stale" class="notice bad" role="alert" hidden>
      @template.part.statusIcon("bad")
      <p><b id="stale-reason"></b> What you see may be out of date.</p>
    </div>
    ${content}
    <p id="printed"></p>
  </main>
  <div id="outcome" class="notice" role="alert" hidden><p></p><button>Close</button></div>
</body>
</html>
