package dev.procession.engine.chain.codec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.procession.api.chain.Codec;
import dev.procession.api.chain.Message;
import dev.procession.api.chain.Output;
import dev.procession.api.chain.Settings;
import dev.procession.api.chain.Setup;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/** Bytes on the transport's side, and text on the host's. */
public final class StringCodec extends Codec {
  private final @Nullable Charset charset;

  public StringCodec(Setup setup) {
    super(setup);
    Settings settings = setup.settings().withKeys("charset");
    charset = settings.has("charset") ? Encodings.named(settings.text("charset")) : null;
  }

  @Override
  protected void towardsHost(Message message, Output out) {
    out.accept(
        message.withPayload(
            message.payload() instanceof byte[] bytes
                ? Encodings.decode(bytes, charsetOf(message))
                : Encodings.textOf(message)));
  }

  @Override
  protected void towardsTransport(Message message, Output out) {
    Charset used = charsetOf(message);
    String type = requireNonNullElse(message.text(Message.CONTENT_TYPE), "text/plain");
    out.accept(
        message
            .withPayload(Encodings.encode(message.payloadAs(String.class), used))
            .with(
                Message.CONTENT_TYPE,
                Encodings.PARAMETER.matcher(type).replaceAll("") + "; charset=" + used.name()));
  }

  private Charset charsetOf(Message message) {
    return charset != null ? charset : requireNonNullElse(Encodings.statedBy(message), UTF_8);
  }
}
