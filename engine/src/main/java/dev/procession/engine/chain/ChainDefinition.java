package dev.procession.engine.chain;

import dev.procession.api.chain.Rejected;
import dev.procession.api.chain.Settings;
import dev.procession.engine.model.yaml.Yaml;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/**
 * One chain as the file describes it, with its variables filled in.
 *
 * @param members the codecs from the host outwards, and then the transport
 */
public record ChainDefinition(HostSettings host, List<Member> members) {
  private static final List<String> HOST_NAMES = List.of(HostSettings.NAME, "apama.eventMap");

  /**
   * One plug-in in its place.
   *
   * @param name the plug-in's name, with {@code #2} and so on where the chain has it more than once
   */
  public record Member(String plugin, String name, Settings settings, int line) {}

  /** Reads a chain whose plug-ins must be among the known ones. */
  static ChainDefinition read(Yaml chain, Substitutions substitutions, Collection<String> known) {
    List<Yaml> items = chain.items();
    if (!chain.isList() || items.size() < 2) {
      throw chain.expected("a list of the host, any codecs and a transport");
    }
    Yaml.Entry host = entry(items.get(0));
    if (!HOST_NAMES.contains(substitutions.text(host.key(), "host"))) {
      throw host.key().expected("'host' as the first member of a chain");
    }
    List<Member> members = new ArrayList<>();
    for (Yaml item : items.subList(1, items.size())) {
      Yaml.Entry entry = entry(item);
      String plugin = substitutions.text(entry.key(), "a plug-in's name");
      if (!known.contains(plugin)) {
        throw entry.key().expected("a plug-in: " + Yaml.oneOf(known));
      }
      long before = members.stream().filter(each -> each.plugin.equals(plugin)).count();
      String name = before == 0 ? plugin : plugin + "#" + (before + 1);
      members.add(new Member(plugin, name, substitutions.settings(entry.value()), item.line()));
    }
    try {
      return new ChainDefinition(
          HostSettings.of(substitutions.settings(host.value())), List.copyOf(members));
    } catch (IllegalArgumentException e) {
      throw host.key().error(Rejected.reasonOf(e));
    }
  }

  /** A member is a name, or a mapping of one name to its settings. */
  private static Yaml.Entry entry(Yaml item) {
    if (!item.isMapping()) {
      return new Yaml.Entry(item, item.get("settings"));
    }
    Collection<Yaml.Entry> entries = item.entries("a plug-in");
    if (entries.size() != 1) {
      throw item.error(
          "Expected one plug-in's name with its settings indented below it, but found "
              + entries.size()
              + " names");
    }
    return entries.iterator().next();
  }

  public Member transport() {
    return members.get(members.size() - 1);
  }
}
