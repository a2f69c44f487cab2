package dev.procession.engine.monitor;

import java.util.HashMap;
import java.util.Map;

/** The channels that a context is subscribed to, each with a count of its subscriptions. */
final class ChannelSubscriptions {
  /** The channel to which public contexts are subscribed. */
  static final String DEFAULT = "";

  private final Context context;
  private final Map<String, Integer> counts = new HashMap<>(2);

  ChannelSubscriptions(Context context) {
    this.context = context;
  }

  /** Whether each instance in this context is subscribed to the default channel without asking. */
  boolean includeDefault() {
    return context.self.isPublic() && !context.library.isOfModel();
  }

  void add(String channel) {
    if (addSilently(channel) == 1) {
      context.effect(new Effect.Subscribe(context.self, channel));
    }
  }

  /** Counts a subscription without telling the host, and returns the channel's count. */
  int addSilently(String channel) {
    return counts.merge(channel, 1, Integer::sum);
  }

  void remove(String channel) {
    if (counts.computeIfPresent(channel, (unused, count) -> count == 1 ? null : count - 1)
        == null) {
      context.effect(new Effect.Unsubscribe(context.self, channel));
    }
  }
}
