package dev.procession.web.diagram;

import com.google.common.collect.ImmutableListMultimap;
import dev.procession.web.filter.FilterLinks;
import dev.procession.web.map.MapLinks;
import dev.procession.web.page.Links;

/**
 * The addresses of the instances behind the figures of a diagram.
 *
 * @param address that of the page which is narrowed to them
 */
public record DiagramLinks(String process, String address) {
  /** Those that also meet one more parameter of a filter. */
  public MapLinks.Target with(String parameter, String value) {
    String narrowed = FilterLinks.plus(address, ImmutableListMultimap.of(parameter, value));
    return new MapLinks.Target(new FilterLinks(narrowed).to(Links.instances(process)), narrowed);
  }

  /** Those that meet a condition. */
  public MapLinks.Target where(String condition) {
    return with("where", condition);
  }

  /** Another page of the process, for the same instances as a target. */
  public String on(String page, MapLinks.Target target) {
    return new FilterLinks(target.narrowed()).to(page);
  }
}
