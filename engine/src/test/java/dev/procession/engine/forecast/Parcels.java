package dev.procession.engine.forecast;

import dev.procession.api.Event;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * A process whose chances are known. A parcel is paid, shipped, and delivered a day later. In the
 * West it ships after 2 to 20 hours, and in the East after 20 to 60, evenly. So 30% of those in the
 * East miss the deadline of 48 hours.
 */
public record Parcels(String process) {
  public static final String SETTINGS =
      """
      events: {Paid: {fields: {region: string}}, Shipped: , Delivered: }
      end: [Delivered]
      metrics:
        region: {type: string, set: {Paid: event.region}}
      triggers:
        late:
          when: Paid() -> (wait(48 hours) and not Shipped())
          alert: "{instance} is late"
          warnAt: 70%
      """;

  /** One is paid every hour, until the last has had the time to end. */
  public List<Event> history(int parcels, Instant now) {
    Random random = new Random(parcels);
    List<Event> events = new ArrayList<>();
    for (int number = 0; number < parcels; number++) {
      Instant paid = now.minus(hours(100 + parcels - number));
      boolean east = random.nextBoolean();
      Instant shipped =
          paid.plus(hours(east ? random.nextDouble(20, 60) : random.nextDouble(2, 20)));
      events.add(paid("P" + number, east ? "East" : "West", paid));
      events.add(event("P" + number, "Shipped", shipped));
      events.add(event("P" + number, "Delivered", shipped.plus(hours(24))));
    }
    return events;
  }

  public Event paid(String id, String region, Instant time) {
    return event(id, "Paid", time).copy().data("{\"region\": \"" + region + "\"}").build();
  }

  public Event event(String id, String type, Instant time) {
    return Event.of("shop", id + type + time, type).process(process).subject(id).time(time).build();
  }

  public static Duration hours(double hours) {
    return Duration.ofSeconds(Math.round(3600 * hours));
  }
}
