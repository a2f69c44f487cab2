package dev.procession.engine.chain.format;

import com.google.common.base.Ascii;
import dev.procession.engine.chain.codec.XmlElement;
import dev.procession.engine.chain.codec.XmlValues;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The named values of one Common Base Event, wherever its sender has put them. */
final class CommonBaseEvent {
  private static final Set<String> STANDARD =
      Set.of(
          "sourceComponentId",
          "reporterComponentId",
          "msgDataElement",
          "associatedEvents",
          "situation");

  private final Map<String, Object> data = new LinkedHashMap<>();
  private final Map<String, String> byPath = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  CommonBaseEvent(XmlElement event) {
    for (XmlElement child : event.children()) {
      if (child.name().equals("contextDataElements")) {
        String value = child.child("contextValue").text();
        data.put(
            child.attribute("name"), value.isEmpty() ? child.child("contextId").text() : value);
      } else if (child.name().equals("extendedDataElements")) {
        data.put(child.attribute("name"), extended(child));
      } else if (!STANDARD.contains(child.name())) {
        addForeign(child);
      }
    }
    if (!event.attribute("msg").isEmpty()) {
      data.putIfAbsent("msg", event.attribute("msg"));
    }
    index("", data);
    event.attributes().forEach((name, value) -> byPath.putIfAbsent(name, value.strip()));
    for (XmlElement child : event.children()) {
      if (STANDARD.contains(child.name())) {
        child.attributes().forEach((name, it) -> byPath.put(child.name() + "." + name, it.strip()));
      }
    }
  }

  Map<String, Object> data() {
    return data;
  }

  /** The first of these names, in any letter case, that has a value. Otherwise empty text. */
  String first(String... names) {
    for (String name : names) {
      String value = byPath.getOrDefault(name, "");
      if (!value.isEmpty()) {
        return value;
      }
    }
    return "";
  }

  /** From version 6.1 WebSphere sends its fields in the sections of a {@code wbi:event}. */
  private void addForeign(XmlElement element) {
    if (element.name().equals("event") && !element.children("eventPointData").isEmpty()) {
      for (XmlElement section : element.children()) {
        section.children().forEach(field -> data.put(field.name(), XmlValues.valueOf(field)));
      }
      String type = XmlElement.local(element.child("eventPointData").attribute("type"));
      byPath.put("eventPointData.type", type);
    } else {
      data.put(element.name(), XmlValues.valueOf(element));
    }
  }

  private static Object extended(XmlElement element) {
    if (!element.children("children").isEmpty()) {
      Map<String, Object> fields = new LinkedHashMap<>();
      if (!element.children("values").isEmpty()) {
        fields.put("#text", values(element));
      }
      for (XmlElement child : element.children("children")) {
        fields.put(child.attribute("name"), extended(child));
      }
      return fields;
    }
    return element.children("values").isEmpty()
        ? element.child("hexValue").text()
        : values(element);
  }

  private static Object values(XmlElement element) {
    String type = Ascii.toLowerCase(element.attribute("type"));
    List<Object> values =
        element.children("values").stream()
            .map(value -> SchemaTypes.read(type.replace("array", ""), value.text()))
            .toList();
    return values.size() == 1 && !type.endsWith("array") ? values.get(0) : values;
  }

  private void index(String above, Map<?, ?> fields) {
    fields.forEach(
        (name, value) -> {
          if (value instanceof Map<?, ?> nested) {
            index(above + name + ".", nested);
          } else if (!(value instanceof List)) {
            byPath.put(above + name, value.toString());
          }
        });
  }
}
