package dev.procession.ejb.delivery;

import static java.lang.System.Logger.Level.ERROR;

import dev.procession.ejb.store.Sql;
import dev.procession.engine.chain.Connectivity;
import dev.procession.engine.chain.Request;
import dev.procession.engine.chain.codec.JsonValues;
import dev.procession.engine.language.value.EventValue;
import dev.procession.engine.monitor.Effect;
import dev.procession.engine.monitor.JavaForm;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;

/**
 * Carries out the effects that reach beyond the contexts, in their order and within one
 * transaction.
 */
public final class Outputs {
  private static final System.Logger LOG = System.getLogger(Outputs.class.getName());

  private final Sql sql;
  private final Connectivity file;
  private final ChainOutputs outbound;
  private final OutboxWriter calls;
  private final Map<String, Long> listeners = new HashMap<>();

  public Outputs(Sql sql, Connectivity file) {
    this.sql = sql;
    this.file = file;
    outbound = new ChainOutputs(sql);
    calls = new OutboxWriter(sql);
  }

  /**
   * Takes a send, an emit or a call. It ignores other effects.
   *
   * @param origin the {@code process} and {@code subject} of a model's output; else empty
   */
  public void add(Effect effect, Instant time, Map<String, String> origin) {
    if (effect instanceof Effect.Publish sent) {
      outbound.add(sent.channel(), () -> json(sent.channel(), sent.event(), time, origin));
    } else if (effect instanceof Effect.Emit emitted) {
      Request request = Request.of(emitted.event());
      if (request == null) {
        outbound.add(
            emitted.channel(), () -> json(emitted.channel(), emitted.event(), time, origin));
      } else {
        // What was sent before goes to the chains that there were before.
        outbound.flush();
        grant(request);
      }
    } else if (effect instanceof Effect.Call call) {
      String address = call.listener().name() + " " + call.listener().statement();
      calls.add(
          listeners.computeIfAbsent(address, new ListenerRows(sql)::destinationOf),
          ListenerRows.write(call, origin));
    }
  }

  public void flush() {
    outbound.flush();
    calls.flush();
  }

  private static String json(
      String channel, EventValue event, Instant time, Map<String, String> origin) {
    Map<String, Object> attributes = new HashMap<>(origin);
    attributes.putAll(
        Map.of(
            "id",
            UUID.randomUUID().toString(),
            "source",
            "procession",
            "type",
            event.definition().name(),
            "channel",
            channel,
            "time",
            time,
            "data",
            JavaForm.fieldsOf(event)));
    return JsonValues.write(attributes);
  }

  /**
   * A refusal is only logged. Were the monitor told, replaying its journal would have to give the
   * same answer.
   */
  private void grant(Request request) {
    ChainRows chains = new ChainRows(sql);
    try {
      if (request instanceof Request.Create create) {
        chains.create(create, file);
      } else if (request instanceof Request.Destroy destroy) {
        chains.end(destroy.id());
      } else {
        chains.initialize();
      }
    } catch (IllegalArgumentException e) {
      LOG.log(ERROR, "A monitor's request for a chain is refused: " + e.getMessage());
    }
  }
}
