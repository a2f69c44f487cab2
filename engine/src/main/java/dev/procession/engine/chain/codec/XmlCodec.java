package dev.procession.engine.chain.codec;

import dev.procession.api.chain.Codec;
import dev.procession.api.chain.Message;
import dev.procession.api.chain.Output;
import dev.procession.api.chain.Settings;
import dev.procession.api.chain.Setup;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** XML on the transport's side, and a map for the root or each repeated element on the host's. */
public final class XmlCodec extends Codec {
  private final @Nullable String split;
  private final String root;
  private final boolean keepRoot;

  public XmlCodec(Setup setup) {
    super(setup);
    Settings settings = setup.settings().withKeys("split", "root", "keepRoot");
    split =
        settings.has("split")
            ? XmlElement.local(XmlValues.checkedName(settings.text("split")))
            : null;
    root = XmlValues.checkedName(settings.text("root", "event"));
    keepRoot = settings.flag("keepRoot", false);
  }

  @Override
  protected void towardsHost(Message message, Output out) {
    XmlSplitter.split(
        message,
        split,
        out,
        element ->
            keepRoot
                ? Map.of(element.name(), XmlValues.valueOf(element))
                : XmlValues.fieldsOf(element));
  }

  @Override
  protected void towardsTransport(Message message, Output out) {
    String xml = XmlValues.elementOf(root, message.payloadAs(Map.class)).toXml();
    out.accept(Encodings.withText(message, xml, "application/xml"));
  }
}
