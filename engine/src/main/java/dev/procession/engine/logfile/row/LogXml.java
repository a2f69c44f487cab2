package dev.procession.engine.logfile.row;

import static javax.xml.stream.XMLStreamConstants.END_ELEMENT;
import static javax.xml.stream.XMLStreamConstants.START_ELEMENT;

import com.google.common.base.Strings;
import com.google.common.base.Throwables;
import dev.procession.engine.event.Limits;
import dev.procession.engine.xml.XmlReaders;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/** Walks the elements of a log in XML. It reads no DTD, and so no entity from outside. */
public class LogXml {
  /** Well over what an event may hold, so that one which is merely too large is a bad row. */
  protected static final int MOST_CHARACTERS = 8 * Limits.EVENT_BYTES;

  private final XMLStreamReader xml;

  /** Begins before the document's root. */
  public LogXml(InputStream bytes, @Nullable Charset encoding) throws XMLStreamException {
    XMLInputFactory factory = XmlReaders.withoutDtd(MOST_CHARACTERS);
    factory.setProperty("com.ctc.wstx.maxTextLength", MOST_CHARACTERS);
    xml =
        encoding == null
            ? factory.createXMLStreamReader(bytes)
            : factory.createXMLStreamReader(bytes, encoding.name());
  }

  /** Moves into the next child of the current element or, if there is none, to its end. */
  public final boolean nextChild() throws XMLStreamException {
    int token;
    do {
      token = xml.next();
    } while (token != START_ELEMENT && token != END_ELEMENT);
    return token == START_ELEMENT;
  }

  public final String element() {
    return xml.getLocalName();
  }

  public final long line() {
    return xml.getLocation().getLineNumber();
  }

  public final String property(String name) {
    return Strings.nullToEmpty(xml.getAttributeValue(null, name));
  }

  /** Reads the current element, which must hold only text. */
  public final String text() throws XMLStreamException {
    return xml.getElementText();
  }

  /** Moves to the end of the current element. */
  public final void skip() throws XMLStreamException {
    while (nextChild()) {
      skip();
    }
  }

  /** Reads to the end of the document, so that a second log in it does not pass unseen. */
  public final void finish() throws XMLStreamException {
    while (xml.hasNext()) {
      xml.next();
    }
  }

  /** The message for a fault of the document. A fault in reading its bytes is thrown as it is. */
  public static LogFileException explain(XMLStreamException problem, ImportOptions options)
      throws IOException {
    Throwable cause = Throwables.getRootCause(problem);
    String reason = XmlReaders.reason(cause);
    if (cause instanceof CharConversionException) {
      return new LogFileException(
          problem,
          "Expected text in the encoding that the XML declares, but found other bytes: %s. Name the"
              + " file's encoding with %s, such as windows-1252.",
          reason,
          options.name(ImportOption.ENCODING));
    }
    Throwables.throwIfInstanceOf(cause, IOException.class);
    String place =
        problem.getLocation() == null ? "" : " on line " + problem.getLocation().getLineNumber();
    return new LogFileException(problem, "Expected XML, but found an error%s: %s", place, reason);
  }
}
