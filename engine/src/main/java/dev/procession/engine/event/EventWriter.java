package dev.procession.engine.event;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.procession.api.Event;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Writes one event's attributes as a JSON object on one line. */
final class EventWriter {
  private final StringBuilder json = new StringBuilder(128);

  String write(Event event) {
    add("specversion", "1.0");
    add("id", event.id());
    add("source", event.source());
    add("type", event.type());
    add("process", event.process());
    add("subject", event.subject());
    add("time", event.time());

    add("instanceseq", event.instanceSeq());
    add("activity", event.activity());
    add("lifecycle", event.lifecycle());
    add("resource", event.resource());
    add("stepid", event.stepId());
    add("ends", event.ends() ? true : null);
    add("channel", event.channel());
    if (!event.extensions().isEmpty()) {
      new TreeMap<>(event.extensions()).forEach(this::add);
    }
    String data = event.data();
    if (data != null) {
      name("data");
      // In valid JSON, line breaks stand only between tokens.
      json.append(data.replace('\n', ' ').replace('\r', ' '));
    }

    return json.append('}').toString();
  }

  private void add(String name, @Nullable Object value) {
    if (value == null) {
      return;
    }
    name(name);
    if (value instanceof Number || value instanceof Boolean) {
      json.append(value);
    } else {
      quote(value.toString());
    }
  }

  private void name(String name) {
    json.append(json.isEmpty() ? '{' : ',');
    quote(name);
    json.append(':');
  }

  private void quote(String text) {
    json.append('"');
    JsonStringEncoder.getInstance().quoteAsString(text, json);
    json.append('"');
  }
}
