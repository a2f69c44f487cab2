package dev.procession.engine.xml;

import com.ctc.wstx.stax.WstxInputFactory;
import javax.xml.stream.XMLInputFactory;

/** Makes readers that take no DTD, and so no entity from outside. */
public final class XmlReaders {
  private XmlReaders() {}

  public static XMLInputFactory withoutDtd(int longestAttribute) {
    // By name, since the reader of workbooks brings a second parser.
    XMLInputFactory factory = new WstxInputFactory();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
    factory.setProperty("com.ctc.wstx.maxAttributeSize", longestAttribute);
    // Otherwise an error is thrown unchecked from whichever call first needs the text.
    factory.setProperty("com.ctc.wstx.lazyParsing", false);
    return factory;
  }

  /** Why a reader has failed, without the second line in which it repeats the place. */
  public static String reason(Throwable failure) {
    return String.valueOf(failure.getMessage()).lines().findFirst().orElse("");
  }
}
