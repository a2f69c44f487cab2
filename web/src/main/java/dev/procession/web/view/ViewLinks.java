package dev.procession.web.view;

import dev.procession.ejb.delivery.view.SavedView;
import dev.procession.ejb.delivery.view.ViewPart;
import dev.procession.web.page.Links;
import org.jspecify.annotations.Nullable;

/** The addresses of a process's views. */
public record ViewLinks(String process) {
  /** In the editor's address, names the view that is changed. */
  static final String ID = "id";

  /** In the editor's address, holds the one part that a new view begins with. */
  static final String PART = "part";

  /**
   * In the popup's address, says that the list is the work queue, which has its own first order.
   */
  static final String QUEUE = "queue";

  public String all() {
    return Links.dashboard(process) + "/views";
  }

  public String page(long id) {
    return all() + "/" + id;
  }

  public String mail(long id) {
    return page(id) + "/mail";
  }

  /**
   * The editor of a new view.
   *
   * @param query a filter and a period, with a question mark, or empty
   */
  public String editor(String query) {
    return all() + "/edit" + query;
  }

  public String editor(SavedView view) {
    return Links.with(editor(ViewQuery.of(view.content().query()).suffix()), ID, view.id());
  }

  /** The popup that adds what a page shows to a view. Null for a page with no table or list. */
  public @Nullable String adding(String address) {
    String path = Links.path(address);
    if (path.equals(Links.queue(process))) {
      return Links.with(
          adding(ViewPart.Kind.LIST, Links.with(address, "status", "running")), QUEUE, true);
    } else if (path.equals(Links.instances(process))) {
      return adding(ViewPart.Kind.LIST, address);
    }
    return path.equals(Links.explore(process)) ? adding(ViewPart.Kind.TABLE, address) : null;
  }

  private String adding(ViewPart.Kind kind, String address) {
    String query = Links.query(Links.only(address, ViewQuery.parametersOf(kind)));
    return Links.with(
        all() + "/add", PART, new ViewPart(kind, query.replaceFirst("^[?]", "")).spelled());
  }
}
