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
 * Moves and makes fields of payload and metadata. The rules outside any type come first, so that
 * they can set the type. Then come the rules of the message's type, and last the rules of {@code
 * "*"}.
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
    for (RuleEntry entry : RuleEntry.allOf(setup.name(), setup.settings().values())) {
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

  private void add(@Nullable String type, RuleEntry direction, boolean allowMissing) {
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
    Message mapped = mapping(null, direction).apply(message);
    mapped = mapped == null ? null : ofType(mapped.text("type"), direction).apply(mapped);
    mapped = mapped == null ? null : mapping("*", direction).apply(mapped);
    if (mapped != null) {
      // The host ignores a message without a payload.
      out.accept(mapped.payload() == null ? mapped.withPayload(Map.of()) : mapped);
    }
  }

  /** The inbound rules that stand outside any type, which run first. */
  Mapping firstInbound() {
    return mapping(null, TOWARDS_HOST);
  }

  /** The inbound rules of one type. */
  Mapping inboundOf(@Nullable String type) {
    return ofType(type, TOWARDS_HOST);
  }

  /** The inbound rules of {@code "*"}, which run last. */
  Mapping lastInbound() {
    return mapping("*", TOWARDS_HOST);
  }

  private Mapping ofType(@Nullable String type, String direction) {
    return type == null || type.equals("*") ? Mapping.NONE : mapping(type, direction);
  }

  private Mapping mapping(@Nullable String type, String direction) {
    return mappings.getOrDefault(new Scope(type, direction), Mapping.NONE);
  }
}
