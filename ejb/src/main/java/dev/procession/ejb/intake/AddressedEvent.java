package dev.procession.ejb.intake;

import dev.procession.api.Event;
import dev.procession.ejb.catalog.DiagramSource;
import dev.procession.ejb.log.EventLog;
import dev.procession.ejb.monitor.Channels;
import dev.procession.engine.model.Model;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A valid event whose receiver is known. */
sealed interface AddressedEvent {
  /** One that the subscribers of a channel get. */
  sealed interface Published extends AddressedEvent {
    String channel();

    Channels.Publication message();
  }

  /** For an instance, and for the channel that is named after its process. */
  record ToInstance(EventLog.Entry entry, Model model, @Nullable String group, Instant sent)
      implements Published {
    @Override
    public String channel() {
      return model.process();
    }

    @Override
    public Channels.Publication message() {
      return new Channels.Publication(
          channel(),
          entry.key().instance(),
          group,
          entry.event(),
          sent,
          arrivals -> {
            Instant time = entry.event().time() == null ? sent : entry.event().time();
            Event event = entry.event().copy().subject(entry.key().instance()).build();
            return model.arrival(event, time, arrivals);
          });
    }
  }

  /** An engine's definition of a process. It is not logged. */
  record ToCatalog(String process, DiagramSource diagram, String source)
      implements AddressedEvent {}

  /** For a channel alone. It is not logged. */
  record ToChannel(Channels.Publication message) implements Published {
    @Override
    public String channel() {
      return message.channel();
    }
  }
}
