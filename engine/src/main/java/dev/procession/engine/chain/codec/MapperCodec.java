package dev.procession.engine.chain.codec;

import static dev.procession.engine.event.RejectionReasons.expected;
import static dev.procession.engine.event.RejectionReasons.quoted;

import dev.procession.api.chain.Codec;
import dev.procession.api.chain.Message;
import dev.procession.api.chain.Output;
import dev.procession.api.chain.Setup;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Moves and makes fields of payload and metadata. The rules outside any type come first, so they
 * can find the type; then those of the message's type, and then those of {@code "*"}.
 */
public final class MapperCodec extends Codec {
  private static final String ALLOW_MISSING = "allowMissing";
  private static final String TOWARDS_HOST = "towardsHost";
  private static final String TOWARDS_TRANSPORT = "towardsTransport";

  /** Where rules are written. The type is null outside any. */
  private record Scope(@Nullable String type, String direction) {}

  private final Map<Scope, Mapping> mappings = new HashMap<>();

  public MapperCodec(Setup setup) {
    super(setup);
    boolean allowMissing = setup.settings().flag(ALLOW_MISSING, false);
    for (Entry entry : Entry.allOf(setup.name(), setup.settings().values())) {
      if (isDirection(entry.key())) {
        add(null, entry, allowMissing);
      } else if (!entry.key().equals(ALLOW_MISSING)) {
        entry.entries().forEach(direction -> add(entry.key(), direction, allowMissing));
      }
    }
  }

  private static boolean isDirection(String key) {
    return key.equals(TOWARDS_HOST) || key.equals(TOWARDS_TRANSPORT);
  }

  private void add(@Nullable String type, Entry direction, boolean allowMissing) {
    if (!isDirection(direction.key())) {
      throw expected(
          "towardsHost or towardsTransport under the type " + quoted(type),
          quoted(direction.key()));
    }
    mappings.put(new Scope(type, direction.key()), new Mapping(direction.settings(), allowMissing));
  }

  @Override
  protected void towardsHost(Message message, Output out) {
    map(message, TOWARDS_HOST, out);
  }

  @Override
  protected void towardsTransport(Message message, Output out) {
    map(message, TOWARDS_TRANSPORT, out);
  }

  private void map(Message message, String direction, Output out) {
    Message mapped = apply(new Scope(null, direction), message);
    String type = mapped == null ? null : mapped.text("type");
    if (type != null && !type.equals("*")) {
      mapped = apply(new Scope(type, direction), mapped);
    }
    mapped = apply(new Scope("*", direction), mapped);
    if (mapped != null) {
      // Without a payload it would pass the host unseen.
      out.accept(mapped.payload() == null ? mapped.withPayload(Map.of()) : mapped);
    }
  }

  /** The rules on the way to the host that stand outside any type. */
  Mapping firstInbound() {
    return mappings.getOrDefault(new Scope(null, TOWARDS_HOST), Mapping.NONE);
  }

  /** Those of one type. */
  Mapping inboundOf(@Nullable String type) {
    return type == null || type.equals("*")
        ? Mapping.NONE
        : mappings.getOrDefault(new Scope(type, TOWARDS_HOST), Mapping.NONE);
  }

  /** Those of {@code "*"}. */
  Mapping lastInbound() {
    return mappings.getOrDefault(new Scope("*", TOWARDS_HOST), Mapping.NONE);
  }

  private @Nullable Message apply(Scope scope, @Nullable Message message) {
    Mapping mapping = mappings.get(scope);
    return mapping == null || message == null ? message : mapping.apply(message);
  }
}
