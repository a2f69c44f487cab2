package dev.procession.engine.chain;

import dev.procession.api.chain.Settings;
import dev.procession.engine.event.Limits;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The settings of a chain's host end.
 *
 * @param channels the channels whose events the chain sends out
 * @param defaults values for the attributes that an event lacks
 */
public record HostSettings(List<String> channels, Map<String, String> defaults) {
  /** The host's name as a member of a chain. */
  public static final String NAME = "host";

  static HostSettings of(Settings settings) {
    settings.withKeys("subscribeChannels", "process", "source", "type", "channel");
    Map<String, String> defaults = new HashMap<>();
    for (String attribute : List.of("process", "source", "type", "channel")) {
      if (!settings.text(attribute, "").isEmpty()) {
        defaults.put(attribute, settings.text(attribute));
      }
    }
    List<String> channels = settings.texts("subscribeChannels");
    channels.forEach(channel -> Limits.checkName("subscribeChannels", channel));
    return new HostSettings(channels, Map.copyOf(defaults));
  }
}
