package dev.procession.engine.chain;

import com.google.common.collect.Maps;
import dev.procession.api.chain.Settings;
import dev.procession.engine.language.Program;
import dev.procession.engine.language.value.EventValue;
import dev.procession.engine.monitor.JavaForm;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a monitor asks of the chains, through the built-in event type {@code ConnectivityPlugins}.
 */
public sealed interface Request {
  /** {@code ConnectivityPlugins.onApplicationInitialized()}. */
  record Initialize() implements Request {}

  /** {@code ConnectivityPlugins.createDynamicChain(…)}. */
  record Create(
      String id, List<String> channels, String definition, Map<String, String> substitutions)
      implements Request {}

  /** {@code Chain.destroy()}. */
  record Destroy(String id) implements Request {}

  /** The request that an emitted event is, or null for any other. */
  static @Nullable Request of(EventValue event) {
    if (!event.definition().name().equals(Program.CHAIN_REQUEST)) {
      return null;
    }
    Settings fields = new Settings(Maps.filterValues(JavaForm.fieldsOf(event), Objects::nonNull));
    String id = fields.text("id", "");
    return switch (fields.text("kind", "")) {
      case "create" ->
          new Create(
              id,
              fields.texts("channels"),
              fields.text("definition", ""),
              Map.copyOf(
                  Maps.transformValues(fields.section("substitutions").values(), String::valueOf)));
      case "destroy" -> new Destroy(id);
      case "initialize" -> new Initialize();
      default -> null;
    };
  }
}
