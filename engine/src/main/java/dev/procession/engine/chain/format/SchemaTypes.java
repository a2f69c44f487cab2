package dev.procession.engine.chain.format;

import com.google.common.base.Ascii;
import dev.procession.engine.chain.codec.XmlElement;
import java.math.BigDecimal;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads text as the XML Schema type that is stated beside it. */
final class SchemaTypes {
  private static final Set<String> NUMBERS =
      Set.of("byte", "short", "int", "integer", "long", "float", "double", "decimal");
  private static final Pattern NUMBER =
      Pattern.compile("[-+]?(\\d{1,100}(\\.\\d{0,100})?|\\.\\d{1,100})([eE][-+]?\\d{1,3})?");

  private SchemaTypes() {}

  /** A number or a boolean where the type says so and the text is one. Otherwise the text. */
  static Object read(String type, String text) {
    String name = Ascii.toLowerCase(XmlElement.local(type));
    if (NUMBERS.contains(name) && NUMBER.matcher(text).matches()) {
      return new BigDecimal(text);
    } else if (!name.equals("boolean")) {
      return text;
    }
    return switch (Ascii.toLowerCase(text)) {
      case "true", "1" -> true;
      case "false", "0" -> false;
      default -> text;
    };
  }
}
