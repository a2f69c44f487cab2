package dev.procession.web.view;

import dev.procession.ejb.delivery.view.SavedView;
import dev.procession.ejb.delivery.view.SavedViews;
import dev.procession.web.http.Refusal;
import dev.procession.web.http.ShownGenerations;
import dev.procession.web.signin.Caller;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import jakarta.servlet.http.HttpServletRequest;

/** Finds the view that an address names, alike for the API and the pages. */
@Dependent
class RequestedView {
  private final HttpServletRequest request;
  private final ShownGenerations shown;
  private final SavedViews views;

  @Inject
  RequestedView(HttpServletRequest request, ShownGenerations shown, SavedViews views) {
    this.request = request;
    this.shown = shown;
    this.views = views;
  }

  /** Another user's own view gets the same answer as one that does not exist. */
  SavedView find(String process, long id) {
    return views
        .find(shown.evenIfFaulty(process).processId(), id, Caller.of(request))
        .orElseThrow(
            () ->
                Refusal.notFound(
                    "There is no view " + id + ". It may have been deleted or made private"));
  }

  SavedView toChange(String process, long id) {
    SavedView view = find(process, id);
    if (!view.mayBeChangedBy(Caller.of(request))) {
      throw Refusal.forbidden("Only an editor changes a view that is shared");
    }
    return view;
  }
}
