package dev.procession.engine.bpmn;

import com.google.common.base.Strings;
import dev.procession.engine.xml.XmlReaders;
import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/**
 * An XML element of a BPMN file, by its local name.
 *
 * @param attributes a vendor's own have their prefix, so that none is taken for BPMN's
 */
record Tag(String name, Map<String, String> attributes, List<Tag> children, String text) {
  static final Tag ABSENT = new Tag("", Map.of(), List.of(), "");
  private static final int DEEPEST = 64;
  private static final XMLInputFactory READERS = XmlReaders.withoutDtd(BpmnFile.MOST_BYTES);

  /** The root of a file. */
  static Tag read(byte[] bytes) throws XMLStreamException {
    XMLStreamReader in = READERS.createXMLStreamReader(new ByteArrayInputStream(bytes));
    try {
      while (!in.isStartElement()) {
        in.next();
      }
      return read(in, 1);
    } finally {
      in.close();
    }
  }

  private static Tag read(XMLStreamReader in, int depth) throws XMLStreamException {
    if (depth > DEEPEST) {
      throw new XMLStreamException("Elements are nested more than " + DEEPEST + " deep");
    }
    String name = in.getLocalName();
    Map<String, String> attributes = new HashMap<>();
    for (int index = 0; index < in.getAttributeCount(); index++) {
      String prefix = Strings.isNullOrEmpty(in.getAttributePrefix(index)) ? "" : "vendor:";
      attributes.put(prefix + in.getAttributeLocalName(index), in.getAttributeValue(index));
    }
    List<Tag> children = new ArrayList<>();
    StringBuilder text = new StringBuilder();
    while (in.next() != XMLStreamConstants.END_ELEMENT) {
      if (in.isStartElement()) {
        children.add(read(in, depth + 1));
      } else if (in.isCharacters() || in.getEventType() == XMLStreamConstants.CDATA) {
        text.append(in.getText());
      }
    }
    return new Tag(name, attributes, children, text.toString().strip());
  }

  /** An attribute's value, or empty text. */
  String attribute(String attribute) {
    return attributes.getOrDefault(attribute, "").strip();
  }

  /** An attribute that names an ID, which may stand behind a namespace's prefix. */
  String reference(String attribute) {
    String value = attribute(attribute);
    return value.substring(value.indexOf(':') + 1);
  }

  boolean flag(String attribute, boolean otherwise) {
    String value = attribute(attribute);
    return value.isEmpty() ? otherwise : value.equals("true") || value.equals("1");
  }

  boolean has(String child) {
    return !child(child).name.isEmpty();
  }

  /** The first child of a name, or else a tag that has nothing. */
  Tag child(String child) {
    return children.stream().filter(each -> each.name.equals(child)).findFirst().orElse(ABSENT);
  }

  List<Tag> children(String child) {
    return children.stream().filter(each -> each.name.equals(child)).toList();
  }
}
