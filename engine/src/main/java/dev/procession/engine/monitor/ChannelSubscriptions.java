package dev.procession.engine.monitor;

import java.util.HashMap;
import java.util.Map;

/** The channels that a context hears, each with how many reasons it has to. */
final class ChannelSubscriptions {
  /** What public contexts hear. */
  static final String DEFAULT = "";

  private final Context context;
  private final Map<String, Integer> reasons = new HashMap<>(2);

  ChannelSubscriptions(Context context) {
    this.context = context;
  }

  /** Whether each instance here hears the default channel without asking. */
  boolean hearDefault() {
    return context.self.isPublic() && !context.library.isOfModel();
  }

  void add(String channel) {
    if (count(channel) == 1) {
      context.effect(new Effect.Subscribe(context.self, channel));
    }
  }

  /** Adds a reason without telling the host, and gives how many there are. */
  int count(String channel) {
    return reasons.merge(channel, 1, Integer::sum);
  }

  void remove(String channel) {
    if (reasons.computeIfPresent(channel, (unused, count) -> count == 1 ? null : count - 1)
        == null) {
      context.effect(new Effect.Unsubscribe(context.self, channel));
    }
  }
}
