@import dev.procession.ejb.delivery.view.SavedView
@import dev.procession.ejb.delivery.view.ViewMails
@import dev.procession.ejb.user.User
@import dev.procession.web.view.ViewLinks
@param ViewLinks links
@param SavedView view
@param ViewMails.ViewMail mail
@param User user
<a class="button" href="${links.mail(view.id())}">${mail == null ? "Get it by mail" : "Your mail"}</a>
@if(view.mayBeChangedBy(user))
  <a class="button" href="${links.editor(view)}">Change</a>
  @template.part.action(api = "DELETE /api" + links.page(view.id()), text = "Delete", version = view.version(),
                        confirm = "Delete the view “" + view.content().name() + "”?",
                        say = "The view is deleted.", go = links.all())
@endif
