package dev.procession.engine.model.rule;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Doubles;
import dev.procession.engine.field.Spelling;
import dev.procession.engine.field.ValueType;
import dev.procession.engine.language.EventExpression;
import dev.procession.engine.language.ListenerClass;
import dev.procession.engine.language.value.EventType;
import dev.procession.engine.language.value.EventValue;
import dev.procession.engine.model.firing.Firing;
import dev.procession.engine.model.firing.TriggerTerms;
import dev.procession.engine.model.yaml.Yaml;
import dev.procession.engine.monitor.Effect;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One of a model's {@code triggers}. Immutable. */
final class Trigger {
  private static final int MAX_CHANNEL_BYTES = 512;
  private static final Pattern TIMER = Pattern.compile("\\b(wait|within|at)\\b");

  final String name;
  final String place;
  final @Nullable EventExpression when;
  final TriggerTerms terms;
  private final int count;

  /** Without {@code when}: the slot that says whether the condition held when last looked at. */
  private final int held;

  private final @Nullable Formula condition;
  final @Nullable StopwatchCondition onStopwatch;
  private final LiveValues live;
  private final @Nullable AlertText alert;
  private final List<Output> outputs = new ArrayList<>();
  @Nullable ListenerClass listenerClass;
  @Nullable String sendsTo;

  /** A trigger that has its slots, so that expressions can name it before it is compiled. */
  record Declared(String name, int count, int held, Yaml definition) {}

  private interface Output {
    Effect of(InstanceFrame frame, Instant time, @Nullable String alert);
  }

  static Declared declare(Yaml.Entry entry, SlotLayout layout) {
    Yaml trigger = entry.value().withKeys("when", "if", "alert", "warnAt", "send", "listener");
    if (!trigger.has("when") && !trigger.has("if")) {
      throw trigger.error("Expected 'when' or 'if' in a trigger, but found neither");
    }
    int count = layout.declare(entry.key(), ValueType.INTEGER, false, 0L);
    return new Declared(
        Identifiers.read(entry.key()),
        count,
        trigger.has("when") ? -1 : layout.reserve(ValueType.BOOLEAN, null),
        trigger);
  }

  /** Its expressions see {@code around}, and its default payload holds the {@code values}. */
  Trigger(
      Declared declared,
      @Nullable EventExpression when,
      ModelScope around,
      Map<String, Name> values,
      LiveValues live,
      ZoneId zone) {
    Yaml trigger = declared.definition;
    String path = "triggers." + declared.name;
    name = declared.name;
    place = Formula.place(path, trigger);
    count = declared.count;
    held = declared.held;
    this.when = when;
    ModelScope scope = when == null ? around : around.with(matched(when));
    condition =
        trigger.has("if") ? Formula.condition(trigger.get("if"), path + ".if", scope) : null;
    this.live = live;
    onStopwatch = condition == null ? null : StopwatchCondition.of(condition, live);
    terms =
        new TriggerTerms(
            name,
            when == null && onStopwatch != null,
            trigger.has("warnAt") ? warnAt(trigger) : null);
    alert =
        trigger.has("alert")
            ? AlertText.read(trigger.get("alert"), path + ".alert", scope, zone)
            : null;
    if (trigger.has("send")) {
      outputs.add(send(trigger.get("send"), path + ".send", scope, values));
    }
    if (trigger.has("listener")) {
      outputs.add(call(trigger.get("listener"), values));
    }
  }

  private double warnAt(Yaml trigger) {
    if (when == null
        ? onStopwatch == null
        : !TIMER.matcher(trigger.get("when").text("an event expression")).find()) {
      trigger.refuse(
          "in a trigger with no deadline. It needs a timer in 'when', or a stopwatch in 'if'",
          "warnAt");
    }
    return trigger
        .get("warnAt")
        .as(
            "a risk above 0 and below 100%, such as 70% or 0.7",
            text -> {
              Double number =
                  Doubles.tryParse(text.replace(',', '.').replaceFirst("\\h*%\\s*$", ""));
              double risk = number == null ? 0 : number / (text.contains("%") ? 100 : 1);
              return risk > 0 && risk < 1 ? risk : null;
            });
  }

  /** The fields of the events that {@code as} names, such as {@code paid.amount}. */
  private static Map<String, Name> matched(EventExpression when) {
    Map<String, Name> names = new HashMap<>();
    for (int i = 0; i < when.captures().size(); i++) {
      int slot = i;
      EventExpression.Capture capture = when.captures().get(slot);
      EventType type = capture.type().event();
      for (EventType.Field field : type.fields()) {
        int index = type.indexOf(field.name());
        names.put(
            capture.name() + "." + field.name(),
            Name.of(
                ModelScope.valueTypeOf(field.type()),
                frame ->
                    requireNonNull(frame.bound)[slot] instanceof EventValue event
                        ? event.get(index)
                        : null));
      }
    }
    return names;
  }

  private Output send(Yaml send, String path, ModelScope scope, Map<String, Name> values) {
    Yaml to =
        send.isMapping() ? send.withKeys("channel", "event", "fields").require("channel") : send;
    String channel = to.scalar("a channel's name");
    if (channel.getBytes(UTF_8).length > MAX_CHANNEL_BYTES
        || !Spelling.storable(channel).equals(channel)) {
      throw to.expected("a channel's name of at most " + MAX_CHANNEL_BYTES + " bytes");
    }
    sendsTo = channel;
    Map<String, Name> fields = new LinkedHashMap<>(send.has("fields") ? Map.of() : values);
    for (Yaml.Entry entry : Identifiers.entries(send.get("fields"), "fields")) {
      String field = Identifiers.read(entry.key());
      ValueType type = Formula.typeOf(entry.value(), scope);
      fields.put(
          field,
          Name.of(type, Formula.of(entry.value(), path + ".fields." + field, scope, type).code()));
    }
    Payload payload =
        new Payload(
            send.has("event") ? send.get("event").text("an event type").strip() : name, fields);
    return (frame, time, message) ->
        new Effect.Publish(channel, payload.of(frame, time, message), 1);
  }

  private Output call(Yaml listener, Map<String, Name> values) {
    Yaml type =
        listener.isMapping() ? listener.withKeys("class", "args").require("class") : listener;
    ListenerClass custom =
        new ListenerClass(
            type.text("the full name of a Java class").strip(),
            listener.get("args").items().stream().map(each -> each.scalar("an argument")).toList(),
            name);
    listenerClass = custom;
    Payload payload = new Payload(name, values);
    return (frame, time, message) ->
        new Effect.Call(custom, List.of(payload.of(frame, time, message)));
  }

  /** Forgets that the condition has held, so that it fires if that holds when next looked at. */
  void forget(InstanceFrame frame) {
    frame.slots[held] = null;
  }

  /** Fires if the condition, which is all that this trigger has, has just turned true. */
  @Nullable Firing checkCondition(InstanceFrame frame, Instant time) {
    boolean before = hasHeld(frame);
    boolean holds =
        onStopwatch == null
            ? requireNonNull(condition).holds(frame)
            : onStopwatch.isReached(frame, time, before);
    frame.slots[held] = holds ? Boolean.TRUE : null;
    return holds && !before ? fire(frame, time) : null;
  }

  boolean hasHeld(InstanceFrame frame) {
    return frame.slots[held] != null;
  }

  /** When running stopwatches will next make {@link #checkCondition} find a change. */
  @Nullable Instant nextChange(InstanceFrame frame, Instant now) {
    return requireNonNull(onStopwatch).nextChange(frame, now, hasHeld(frame));
  }

  /** Fires, if the condition holds, for a completion of {@code when}. */
  @Nullable Firing complete(InstanceFrame frame, Instant time, @Nullable Object[] bound) {
    frame.bound = bound;
    boolean holds =
        onStopwatch == null
            ? condition == null || condition.holds(frame)
            : onStopwatch.holdsAt(frame, time);
    Firing firing = holds ? fire(frame, time) : null;
    frame.bound = null;
    return firing;
  }

  private Firing fire(InstanceFrame frame, Instant time) {
    long number = (Long) requireNonNull(frame.slots[count]) + 1;
    frame.slots[count] = number;
    InstanceFrame seen = onStopwatch == null ? frame : live.at(frame, time);
    String message = alert == null ? null : alert.text(seen);
    return new Firing(
        name,
        number,
        time,
        message,
        outputs.stream().map(output -> output.of(seen, time, message)).toList());
  }
}
