package dev.procession.engine.chain.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import dev.procession.api.chain.Codec;
import dev.procession.api.chain.Message;
import dev.procession.api.chain.Output;
import dev.procession.api.chain.Setup;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;

/** JSON on the transport's side, and a map for each object on the host's. */
public final class JsonCodec extends Codec {
  private static final String MEDIA_TYPE = "application/json";

  private final List<String> listPath;

  public JsonCodec(Setup setup) {
    super(setup);
    String split = setup.settings().withKeys("split").text("split", "");
    listPath = Splitter.on('.').omitEmptyStrings().splitToList(split);
  }

  @Override
  protected void towardsHost(Message message, Output out) throws IOException {
    Charset charset = Encodings.statedBy(message);
    boolean recoded = charset != null && !charset.equals(UTF_8);
    byte[] json;
    if (message.payload() instanceof byte[] bytes) {
      json = charset != null && recoded ? Encodings.decode(bytes, charset).getBytes(UTF_8) : bytes;
    } else {
      json = Encodings.textOf(message).getBytes(UTF_8);
    }
    // A part that is rejected is kept in UTF-8, and must say so when it is sent again.
    Message inUtf8 =
        recoded ? message.withPayload(json).with(Message.CONTENT_TYPE, MEDIA_TYPE) : message;
    new JsonSplitter(inUtf8, json, listPath, out).split();
  }

  @Override
  protected void towardsTransport(Message message, Output out) {
    Object value = message.payload() instanceof List<?> list ? list : message.payloadAs(Map.class);
    out.accept(Encodings.withText(message, JsonValues.write(value), MEDIA_TYPE));
  }
}
