package dev.procession.engine.logfile.export;

import com.ethlo.time.ITU;
import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.xml.XmlEscapers;
import dev.procession.api.Event;
import dev.procession.engine.logfile.row.ColumnRole;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Writes XES, with a trace for each instance. */
final class XesLogWriter implements LogWriter {
  private static final String HEAD =
      """
      <?xml version="1.0" encoding="UTF-8"?>
      <log xes.version="1.0" xmlns="http://www.xes-standard.org/">
      <extension name="Concept" prefix="concept" uri="http://www.xes-standard.org/concept.xesext"/>
      <extension name="Time" prefix="time" uri="http://www.xes-standard.org/time.xesext"/>
      <extension name="Lifecycle" prefix="lifecycle" uri="http://www.xes-standard.org/lifecycle.xesext"/>
      <extension name="Organizational" prefix="org" uri="http://www.xes-standard.org/org.xesext"/>
      <global scope="trace"><string key="concept:name" value="__INVALID__"/></global>
      <global scope="event"><string key="concept:name" value="__INVALID__"/></global>
      <classifier name="Activity" keys="concept:name"/>
      """;
  private static final String NAME = ColumnRole.TYPE.key();
  private static final Pattern NOT_IN_XML =
      Pattern.compile("[\\x00-\\x08\\x0B\\x0C\\x0E-\\x1F\\uFFFE\\uFFFF]");
  private static final Pattern TIME = Pattern.compile("\\d{4}-\\d\\d-\\d\\dT[-+:.\\d]+Z?");

  private final Writer out;

  XesLogWriter(String process, Writer out) throws IOException {
    this.out = out.append(HEAD);
    attribute("", "string", NAME, process);
  }

  @Override
  public void write(String instance, List<Event> events) throws IOException {
    out.write("<trace>\n");
    attribute("\t", "string", NAME, instance);
    for (Event event : events) {
      FlatEvent flat = FlatEvent.of(event, (name, value) -> fits(name) && fits(value.asText()));
      out.write("\t<event>\n");
      for (Map.Entry<ColumnRole, String> cell : flat.cells().entrySet()) {
        attribute("\t\t", kind(cell.getKey()), cell.getKey().key(), cell.getValue());
      }
      for (Map.Entry<String, JsonNode> field : flat.fields().entrySet()) {
        attribute("\t\t", kind(field.getValue()), field.getKey(), field.getValue().asText());
      }
      out.write("\t</event>\n");
    }
    out.write("</trace>\n");
  }

  @Override
  public void finish() throws IOException {
    out.write("</log>\n");
  }

  private void attribute(String indent, String kind, String key, String value) throws IOException {
    out.write(
        indent + "<" + kind + " key=\"" + escape(key) + "\" value=\"" + escape(value) + "\"/>\n");
  }

  private static String escape(String text) {
    return XmlEscapers.xmlAttributeEscaper().escape(text);
  }

  private static boolean fits(String text) {
    return !text.isEmpty() && !NOT_IN_XML.matcher(text).find();
  }

  private static String kind(ColumnRole role) {
    return switch (role) {
      case TIME -> "date";
      case SEQUENCE -> "int";
      case ENDS -> "boolean";
      default -> "string";
    };
  }

  private static String kind(JsonNode value) {
    if (value.isNumber()) {
      return value.isIntegralNumber() && value.canConvertToLong() ? "int" : "float";
    }
    if (value.isBoolean()) {
      return "boolean";
    }
    return TIME.matcher(value.asText()).matches() && ITU.isValid(value.asText())
        ? "date"
        : "string";
  }
}
