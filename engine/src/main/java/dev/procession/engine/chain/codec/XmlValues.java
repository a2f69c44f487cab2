package dev.procession.engine.chain.codec;

import static dev.procession.engine.event.RejectionReasons.expected;
import static dev.procession.engine.event.RejectionReasons.quoted;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Between elements and maps: a child is a field, {@code @name} an attribute, a repeat a list. */
public final class XmlValues {
  private static final String TEXT = "#text";
  private static final Pattern NAME =
      Pattern.compile("([\\p{L}_][\\p{L}\\d_.-]*:)?[\\p{L}_][\\p{L}\\d_.-]*");

  private XmlValues() {}

  static String checkedName(String name) {
    if (!NAME.matcher(name).matches()) {
      throw expected("the name of an XML element", quoted(name));
    }
    return name;
  }

  /** The text of an element that has nothing else, or its fields. */
  public static Object valueOf(XmlElement element) {
    Map<String, Object> fields = fieldsOf(element);
    return fields.size() == (element.text().isEmpty() ? 0 : 1) ? element.text() : fields;
  }

  static Map<String, Object> fieldsOf(XmlElement element) {
    Map<String, Object> fields = new LinkedHashMap<>();
    element
        .attributes()
        .forEach(
            (name, value) -> {
              if (!XmlElement.declaresNamespace(name) && !name.startsWith("xsi:")) {
                fields.put("@" + XmlElement.local(name), value);
              }
            });
    Map<String, List<Object>> children = new LinkedHashMap<>();
    for (XmlElement child : element.children()) {
      children.computeIfAbsent(child.name(), unused -> new ArrayList<>()).add(valueOf(child));
    }
    children.forEach((name, all) -> fields.put(name, all.size() == 1 ? all.get(0) : all));
    if (!element.text().isEmpty()) {
      fields.put(TEXT, element.text());
    }
    return fields;
  }

  /** A key that is no XML name becomes {@code <entry key="...">}. */
  static XmlElement elementOf(String key, @Nullable Object value) {
    boolean named = NAME.matcher(key).matches();
    Map<String, String> attributes = new LinkedHashMap<>(named ? Map.of() : Map.of("key", key));
    List<XmlElement> children = new ArrayList<>();
    String text = "";
    if (value instanceof Map<?, ?> fields) {
      for (Map.Entry<?, ?> field : fields.entrySet()) {
        String name = String.valueOf(field.getKey());
        Object held = field.getValue();
        if (held instanceof Collection<?> items) {
          items.forEach(item -> children.add(elementOf(name, item)));
        } else if (name.equals(TEXT)) {
          text = textOf(held);
        } else if (held != null && isAttribute(name)) {
          attributes.put(name.substring(1), textOf(held));
        } else if (held != null) {
          children.add(elementOf(name, held));
        }
      }
    } else if (value instanceof Collection<?> items) {
      items.forEach(item -> children.add(elementOf("item", item)));
    } else {
      text = textOf(value);
    }
    return new XmlElement(named ? key : "entry", attributes, children, text);
  }

  private static boolean isAttribute(String key) {
    return key.startsWith("@") && NAME.matcher(key.substring(1)).matches();
  }

  private static String textOf(@Nullable Object value) {
    return value == null ? "" : value.toString();
  }
}
