package dev.procession.engine.chain.codec;

import static dev.procession.engine.event.RejectionReasons.expected;

import com.ctc.wstx.stax.WstxOutputFactory;
import java.io.StringWriter;
import java.util.List;
import java.util.Map;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/**
 * An element with all that it holds. Prefixes and namespaces differ between senders and versions,
 * so everything is looked up by its local name.
 *
 * @param tag its name as written, with any prefix
 * @param attributes by their names as written
 * @param text its own text, without white space at either end
 */
public record XmlElement(
    String tag, Map<String, String> attributes, List<XmlElement> children, String text) {
  private static final XmlElement ABSENT = new XmlElement("", Map.of(), List.of(), "");
  private static final XMLOutputFactory WRITERS = new WstxOutputFactory();

  /** A name without its prefix. */
  public static String local(String name) {
    return name.substring(name.indexOf(':') + 1);
  }

  static boolean declaresNamespace(String attribute) {
    return attribute.equals("xmlns") || attribute.startsWith("xmlns:");
  }

  public String name() {
    return local(tag);
  }

  /** An attribute's value, or empty text. */
  public String attribute(String name) {
    for (Map.Entry<String, String> each : attributes.entrySet()) {
      if (local(each.getKey()).equals(name) && !declaresNamespace(each.getKey())) {
        return each.getValue().strip();
      }
    }
    return "";
  }

  /** The first child of a name, or else an element that has nothing. */
  public XmlElement child(String name) {
    return children.stream().filter(child -> child.name().equals(name)).findFirst().orElse(ABSENT);
  }

  public List<XmlElement> children(String name) {
    return children.stream().filter(child -> child.name().equals(name)).toList();
  }

  public String toXml() {
    StringWriter xml = new StringWriter();
    try {
      XMLStreamWriter writer = WRITERS.createXMLStreamWriter(xml);
      write(writer);
      writer.close();
    } catch (XMLStreamException e) {
      throw expected("text that XML can hold", "an error: " + e.getMessage());
    }
    return xml.toString();
  }

  private void write(XMLStreamWriter writer) throws XMLStreamException {
    writer.writeStartElement(tag);
    for (Map.Entry<String, String> attribute : attributes.entrySet()) {
      writer.writeAttribute(attribute.getKey(), attribute.getValue());
    }
    writer.writeCharacters(text);
    for (XmlElement child : children) {
      child.write(writer);
    }
    writer.writeEndElement();
  }
}
