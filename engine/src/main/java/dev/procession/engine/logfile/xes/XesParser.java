package dev.procession.engine.logfile.xes;

import static dev.procession.engine.event.RejectionReasons.quoted;
import static javax.xml.stream.XMLStreamConstants.END_ELEMENT;
import static javax.xml.stream.XMLStreamConstants.START_ELEMENT;

import com.google.common.base.Strings;
import dev.procession.engine.event.Limits;
import dev.procession.engine.logfile.row.LogFileException;
import dev.procession.engine.xml.XmlReaders;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/** Walks the elements of an XES document. It reads no DTD, and so no entity from outside. */
final class XesParser {
  /** Well over what an event may hold, so that one which is merely too large is a bad row. */
  private static final int MOST_CHARACTERS = 8 * Limits.EVENT_BYTES;

  /** What an attribute costs beside its key and value. */
  private static final int OVERHEAD = 64;

  private final XMLStreamReader xml;
  private long held;

  /** Enters the document's {@code <log>}. */
  XesParser(InputStream bytes, @Nullable Charset encoding) throws XMLStreamException {
    XMLInputFactory factory = XmlReaders.withoutDtd(MOST_CHARACTERS);
    xml =
        encoding == null
            ? factory.createXMLStreamReader(bytes)
            : factory.createXMLStreamReader(bytes, encoding.name());
    if (!nextChild() || !element().equals("log")) {
      throw new LogFileException(
          "Expected XES, which begins with <log>, but found the element %s.", quoted(element()));
    }
  }

  /** Moves into the next child of the current element or, if there is none, to its end. */
  boolean nextChild() throws XMLStreamException {
    int token;
    do {
      token = xml.next();
    } while (token != START_ELEMENT && token != END_ELEMENT);
    return token == START_ELEMENT;
  }

  String element() {
    return xml.getLocalName();
  }

  long line() {
    return xml.getLocation().getLineNumber();
  }

  String property(String name) {
    return Strings.nullToEmpty(xml.getAttributeValue(null, name));
  }

  /** Reads the current element as an attribute. */
  XesAttribute attribute() throws XMLStreamException {
    String key = property("key");
    String value = property("value");
    held += key.length() + value.length() + OVERHEAD;
    if (held > 2 * MOST_CHARACTERS) {
      throw new LogFileException(
          "The attributes up to line %d are far over the limit of 1 MiB for an event.", line());
    }
    return new XesAttribute(element(), key, value, attributes());
  }

  /** Whether the attributes read since the last {@link #resetBudget} take much memory. */
  boolean isOverBudget() {
    return held > MOST_CHARACTERS;
  }

  void resetBudget() {
    held = 0;
  }

  /** Moves to the end of the current element. */
  void skip() throws XMLStreamException {
    while (nextChild()) {
      skip();
    }
  }

  /** Reads the children of the current element as attributes. */
  List<XesAttribute> attributes() throws XMLStreamException {
    if (!nextChild()) {
      return List.of();
    }
    List<XesAttribute> attributes = new ArrayList<>();
    do {
      if (element().equals("values")) {
        attributes.addAll(attributes());
      } else {
        attributes.add(attribute());
      }
    } while (nextChild());
    return attributes;
  }

  /** Reads to the end of the document, so that a second log in it does not pass unseen. */
  void finish() throws XMLStreamException {
    while (xml.hasNext()) {
      xml.next();
    }
  }
}
