package dev.procession.engine.chain.codec;

import static dev.procession.engine.event.RejectionReasons.expected;
import static javax.xml.stream.XMLStreamConstants.CDATA;
import static javax.xml.stream.XMLStreamConstants.CHARACTERS;
import static javax.xml.stream.XMLStreamConstants.END_ELEMENT;
import static javax.xml.stream.XMLStreamConstants.START_ELEMENT;

import dev.procession.api.chain.Message;
import dev.procession.api.chain.Output;
import dev.procession.engine.event.Limits;
import dev.procession.engine.xml.XmlReaders;
import java.io.ByteArrayInputStream;
import java.io.StringReader;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/**
 * Makes a message of each element of one name in a document, holding one element at a time. It
 * reads no DTD, and so no entity from outside. For one thread.
 */
public final class XmlSplitter {
  private static final XMLInputFactory READERS = readers();

  private final Message message;
  private final XMLStreamReader xml;
  private final MessageParts parts;
  private final Function<XmlElement, @Nullable Object> conversion;

  /** About how many characters the element in hand takes. */
  private long size;

  /** The limit that the element in hand is over. Its rest is then skipped. */
  private @Nullable String exceededLimit;

  /** Why the whole message is to be rejected: an element over a limit cannot be kept alone. */
  private @Nullable String problem;

  private XmlSplitter(
      Message message,
      XMLStreamReader xml,
      Output out,
      Function<XmlElement, @Nullable Object> conversion) {
    this.message = message;
    this.xml = xml;
    this.parts = new MessageParts(message, out);
    this.conversion = conversion;
  }

  /**
   * Sends on a payload for each element.
   *
   * @param name the local name of the elements, at any depth, or null for the root
   * @param conversion gives the payload, or null to drop the element. If it throws an {@link
   *     IllegalArgumentException}, that element is rejected.
   */
  public static void split(
      Message message,
      @Nullable String name,
      Output out,
      Function<XmlElement, @Nullable Object> conversion) {
    try {
      XMLStreamReader xml = open(message);
      new XmlSplitter(message, xml, out, conversion).walk(name);
      xml.close();
    } catch (XMLStreamException e) {
      String line = e.getLocation() == null ? "" : " in line " + e.getLocation().getLineNumber();
      String cause = XmlReaders.reason(e);
      out.reject(message, "Expected XML, but found an error" + line + ": " + cause);
    }
  }

  private static XMLInputFactory readers() {
    XMLInputFactory factory = XmlReaders.withoutDtd(MessageParts.MAX_BYTES);
    // An element that was cut from its document has prefixes that nothing declares.
    factory.setProperty(XMLInputFactory.IS_NAMESPACE_AWARE, false);
    return factory;
  }

  /** XML allows no blank line before its declaration, but templates often leave one. */
  private static XMLStreamReader open(Message message) throws XMLStreamException {
    if (!(message.payload() instanceof byte[] bytes)) {
      return READERS.createXMLStreamReader(
          new StringReader(Encodings.textOf(message).stripLeading()));
    }
    int from = 0;
    while (from < bytes.length && " \t\r\n".indexOf(bytes[from]) >= 0) {
      from++;
    }
    ByteArrayInputStream input = new ByteArrayInputStream(bytes, from, bytes.length - from);
    XMLStreamReader xml = READERS.createXMLStreamReader(input);
    Charset stated = xml.getCharacterEncodingScheme() == null ? Encodings.statedBy(message) : null;
    if (stated == null || stated.name().equals(xml.getEncoding())) {
      return xml;
    }
    input.reset();
    return READERS.createXMLStreamReader(input, stated.name());
  }

  private void walk(@Nullable String name) throws XMLStreamException {
    String root = null;
    boolean empty = true;
    boolean found = false;
    while (xml.hasNext()) {
      if (xml.next() != START_ELEMENT) {
        empty &= !xml.isCharacters() || xml.isWhiteSpace();
        continue;
      }
      boolean isRoot = root == null;
      empty &= isRoot && hasOnlyNamespaces();
      root = isRoot ? xml.getLocalName() : root;
      if (parts.hasTooManyRejections()) {
        parts.rejectRest(message);
        return;
      } else if (name == null || name.equals(XmlElement.local(xml.getLocalName()))) {
        found = true;
        take(isRoot);
      }
    }
    // A wrapper with nothing in it is an empty batch.
    if (!found && !empty) {
      throw expected("the element <" + name + ">", "none in <" + root + ">");
    } else if (problem != null) {
      parts.reject(message, 0, problem);
    }
  }

  private boolean hasOnlyNamespaces() {
    return IntStream.range(0, xml.getAttributeCount())
        .allMatch(i -> XmlElement.declaresNamespace(xml.getAttributeLocalName(i)));
  }

  private void take(boolean whole) throws XMLStreamException {
    size = 0;
    exceededLimit = null;
    XmlElement element = element(1);
    Message part = whole ? message : parts.next(element);
    if (exceededLimit != null) {
      problem =
          "Expected <%s> within the limits, but found one %s"
              .formatted(element.name(), exceededLimit);
      return;
    }
    try {
      Object payload = conversion.apply(element);
      if (payload != null) {
        parts.accept(part.withPayload(payload), size);
      }
    } catch (IllegalArgumentException e) {
      parts.reject(
          whole ? message : part.withPayload(element.toXml()),
          size,
          String.valueOf(e.getMessage()));
    }
  }

  private XmlElement element(int depth) throws XMLStreamException {
    String tag = xml.getLocalName();
    count(tag.length() + "</>".length());
    if (depth > Limits.NESTING) {
      exceededLimit = MessageParts.TOO_DEEP;
    }
    Map<String, String> attributes = new LinkedHashMap<>();
    for (int i = 0; i < xml.getAttributeCount(); i++) {
      attributes.put(xml.getAttributeLocalName(i), xml.getAttributeValue(i));
      count(xml.getAttributeLocalName(i).length() + xml.getAttributeValue(i).length());
    }
    List<XmlElement> children = new ArrayList<>();
    StringBuilder text = new StringBuilder();
    for (int token = xml.next(); token != END_ELEMENT; token = xml.next()) {
      if (token == START_ELEMENT) {
        XmlElement child = element(depth + 1);
        if (exceededLimit == null) {
          children.add(child);
        }
      } else if (token == CHARACTERS || token == CDATA) {
        count(xml.getTextLength());
        if (exceededLimit == null) {
          text.append(xml.getTextCharacters(), xml.getTextStart(), xml.getTextLength());
        }
      }
    }
    return new XmlElement(
        tag,
        attributes.isEmpty() ? Map.of() : attributes,
        List.copyOf(children),
        text.toString().strip());
  }

  private void count(int characters) {
    size += characters;
    if (size > MessageParts.MAX_BYTES) {
      exceededLimit = MessageParts.TOO_LARGE;
    }
  }
}
