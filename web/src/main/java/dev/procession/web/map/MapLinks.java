package dev.procession.web.map;

import dev.procession.engine.map.View;
import dev.procession.web.page.Links;

/** The addresses of the instances behind the counts on a map. */
public record MapLinks(String process, View view) {
  public String activity(String name) {
    return of("activity", name);
  }

  public String standing(String name) {
    return of("standing", name);
  }

  public String variant(String id) {
    return of("variant", id);
  }

  String path(MapExcerpt.Path path) {
    if (path.from().equals(MapExcerpt.START)) {
      return of("first", path.to());
    }
    return path.to().equals(MapExcerpt.END)
        ? of("last", path.from())
        : Links.with(activity(path.from()), "next", path.to());
  }

  private String of(String parameter, String name) {
    String address = Links.with(Links.instances(process), parameter, name);
    return Links.with(address, "view", view == View.STEPS ? "steps" : null);
  }
}
