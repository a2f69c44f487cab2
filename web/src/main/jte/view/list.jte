@import dev.procession.ejb.delivery.view.SavedView
@import dev.procession.ejb.delivery.view.ViewMails
@import dev.procession.ejb.user.User
@import dev.procession.web.filter.FilterBar
@import dev.procession.web.view.ViewLinks
@import dev.procession.web.view.ViewPages
@import dev.procession.web.view.ViewWords
@param ViewPages.Listed page
@param User user
!{FilterBar bar = page.bar(); ViewLinks links = new ViewLinks(bar.process());}
@template.part.frame(title = "Views · " + bar.model().title(), user = user, content = @`
  <h1>${bar.model().title()}</h1>
  @template.part.tabs(bar, "Views")
  <div class="row">
    <p class="quiet">A view keeps a filter, a period, and the tiles and tables that you choose. It can come by mail.</p>
    <a class="button last" href="${links.editor(bar.links().query())}">New view</a>
  </div>
  @if(page.views().isEmpty())
    <p class="card empty">There are no views yet. Set a filter on the dashboard, and choose <i>Save as a view</i>.</p>
  @else
    <ul class="card entries" id="views">
      @for(SavedView view : page.views())
        !{ViewMails.ViewMail mail = page.mails().get(view.id());}
        <li>
          <div>
            <a href="${links.page(view.id())}">${view.content().name()}</a>
            <p class="quiet">
              ${view.content().shared() ? "For all" : "Only for you"}
              · ${new ViewWords(bar.model()).scope(view.content())}
              @if(mail != null) · Mailed ${mail.schedule().words()}@endif
            </p>
            @if(mail != null && mail.failure() != null)
              <p>@template.part.badge("bad", "Not delivered") ${mail.failure()}</p>
            @endif
          </div>
          @template.view.buttons(links, view, mail, user)
        </li>
      @endfor
    </ul>
  @endif
`)
