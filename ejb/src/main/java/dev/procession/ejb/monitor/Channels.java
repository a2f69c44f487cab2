package dev.procession.ejb.monitor;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Comparators;
import com.google.common.hash.HashCode;
import dev.procession.api.Event;
import dev.procession.ejb.catalog.Programs;
import dev.procession.ejb.delivery.ChainOutputs;
import dev.procession.ejb.store.ColumnArrays;
import dev.procession.ejb.store.Sql;
import dev.procession.engine.event.CloudEvents;
import dev.procession.engine.monitor.Arrivals;
import dev.procession.engine.monitor.Effect;
import dev.procession.engine.monitor.Input;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Gives outside events to the subscribers of channels, each once, within one transaction. */
public record Channels(Sql sql, Programs programs) {
  /**
   * An event for a channel.
   *
   * @param instance the instance that it belongs to, or empty where it names the channel itself
   * @param group its message group, whose order is kept among several nodes
   * @param sent what the clock of a context reads when it takes the event
   * @param form makes the input, or null where the event fits no declared type
   */
  public record Publication(
      String channel,
      String instance,
      @Nullable String group,
      Event event,
      Instant sent,
      Function<Arrivals, Input.@Nullable Arrival> form) {
    /** The event with all that the server has settled about it, in JSON. */
    private String toJson(Instant now) {
      Event.Builder copy =
          event.copy().channel(channel).time(requireNonNullElse(event.time(), now));
      return CloudEvents.write(
          (instance.isEmpty() ? copy : copy.process(channel).subject(instance)).build());
    }

    private HashCode identity() {
      return identityOf(channel, instance, event);
    }
  }

  /** What the table {@code published_event} knows an event by. */
  public static HashCode identityOf(String channel, String instance, Event event) {
    return Subscribers.hash(String.join("\0", channel, instance, event.source(), event.id()));
  }

  /** Those of the channels that a context or a chain is subscribed to. */
  public Set<String> heardAmong(Collection<String> channels) {
    ColumnArrays<String> names = new ColumnArrays<>(channels);
    return Set.copyOf(
        sql.list(
            """
            SELECT name FROM unnest(?::text[], ?::bytea[]) AS k (name, hash)
            WHERE EXISTS (SELECT FROM subscription WHERE channel = k.hash OFFSET 0)
               OR EXISTS (SELECT FROM chain_channel WHERE channel = k.name OFFSET 0)
            """,
            row -> row.getString(1),
            names.texts(name -> name),
            names.bytes(name -> Subscribers.hash(name).asBytes())));
  }

  /** Publishes the messages in their order, less those that were published before. */
  public void publish(List<Publication> messages, Instant now) {
    Map<HashCode, Publication> distinct = new LinkedHashMap<>();
    messages.forEach(message -> distinct.putIfAbsent(message.identity(), message));
    distinct.keySet().retainAll(recordAsPublished(distinct.keySet()));
    Arrivals arrivals = new Arrivals(programs.library(sql));
    List<NodeMerge.SentEvent> subscribed = new ArrayList<>();
    ChainOutputs outbound = new ChainOutputs(sql);
    for (Publication message : distinct.values()) {
      outbound.add(message.channel(), () -> message.toJson(now));
      Input arrival = message.form().apply(arrivals);
      if (arrival != null) {
        subscribed.add(
            new NodeMerge.SentEvent(message.channel(), message.group(), message.sent(), arrival));
      }
    }
    new NodeMerge(sql).publish(subscribed);
    outbound.flush();
  }

  /**
   * Gives contexts the events that triggers send. Their time is no earlier than that of any outside
   * event in the merge, since one of those may have caused them.
   */
  public void send(Iterable<Effect.Publish> events, Instant watermark) {
    Arrivals arrivals = new Arrivals(programs.library(sql));
    NodeMerge merge = new NodeMerge(sql);
    Instant time = Comparators.max(watermark, merge.latest().orElse(watermark));
    List<NodeMerge.SentEvent> subscribed = new ArrayList<>();
    for (Effect.Publish sent : events) {
      Input arrival = arrivals.ofSent(sent.event());
      if (arrival != null) {
        subscribed.add(new NodeMerge.SentEvent(sent.channel(), null, time, arrival));
      }
    }
    merge.publish(subscribed);
  }

  /** Returns the identities that are new. In key order, so that two senders do not deadlock. */
  private Set<HashCode> recordAsPublished(Set<HashCode> identities) {
    return new HashSet<>(
        sql.list(
            """
            INSERT INTO published_event SELECT * FROM unnest(?::bytea[]) ORDER BY 1
            ON CONFLICT DO NOTHING RETURNING identity
            """,
            row -> HashCode.fromBytes(row.getBytes(1)),
            (Object) new ColumnArrays<>(identities).bytes(HashCode::asBytes)));
  }
}
