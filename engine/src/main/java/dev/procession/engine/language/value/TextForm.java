package dev.procession.engine.language.value;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.procession.engine.language.syntax.SourceException;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Writes values as EPL's {@code toString} does: {@code pkg.Type("a",15,[1,2],{"k":true})}. */
public final class TextForm {
  private final StringBuilder text = new StringBuilder();

  private TextForm() {}

  /** The text of a value that is held as the given type. A string on its own has no quotes. */
  public static String of(Object value, Type type, Meter meter) {
    if (type.is(Type.Kind.STRING)) {
      return (String) value;
    }
    TextForm form = new TextForm();
    form.write(Values.depthChecked(value, meter), type);
    meter.allocateString(form.text.length());
    return form.text.toString();
  }

  /** The beginning of a value's text, for a message. */
  public static String brief(Object value) {
    String text =
        value instanceof String string ? string : of(value, Values.typeOf(value), new Meter());
    return SourceException.quote(text);
  }

  private void write(@Nullable Object value, Type type) {
    if (text.length() > Meter.MAX_STRING) {
      throw EvaluationException.limit(Meter.MAX_STRING, "characters in a string");
    } else if (value == null) {
      text.append("absent");
      return;
    }
    switch (type.kind()) {
      case STRING -> quote((String) value);
      case TIME -> quote(value.toString());
      case FLOAT -> text.append(ofFloat((Double) value));
      case DECIMAL -> text.append(ofDecimal((BigDecimal) value));
      case SEQUENCE -> parts("[", (Composite) value, "]");
      case DICTIONARY -> parts("{", (Composite) value, "}");
      case OPTIONAL -> parts("optional(", (Composite) value, ")");
      case EVENT -> parts(type + "(", (Composite) value, ")");
      case ACTION ->
          text.append(
              ((ActionValue) value).name().isEmpty()
                  ? "new " + type
                  : ((ActionValue) value).name().replaceFirst("@.*", ""));
      case LISTENER ->
          text.append("listener(").append(((ListenerValue) value).number()).append(')');
      case CONTEXT -> {
        ContextValue context = (ContextValue) value;
        text.append("context(").append(context.id()).append(',');
        quote(context.name());
        text.append(',').append(context.isPublic()).append(')');
      }
      case ANY -> {
        text.append("any(");
        if (value != Values.EMPTY) {
          text.append(Values.typeOf(value)).append(',');
          write(value, Values.typeOf(value));
        }
        text.append(')');
      }
      default -> text.append(value);
    }
  }

  private void parts(String open, Composite value, String close) {
    text.append(open);
    Type type = value.type();
    int index = 0;
    for (Object part : value.parts()) {
      if (index > 0) {
        text.append(type.is(Type.Kind.DICTIONARY) && index % 2 == 1 ? ':' : ',');
      }
      write(part, typeOfPart(type, index++));
    }
    text.append(close);
  }

  static Type typeOfPart(Type owner, int index) {
    return owner.is(Type.Kind.EVENT)
        ? owner.event().fields().get(index).type()
        : owner.arguments().get(index % owner.arguments().size());
  }

  private void quote(String value) {
    text.append('"');
    for (int i = 0; i < value.length(); i++) {
      int escape = "\"\\\n\r\t".indexOf(value.charAt(i));
      if (escape < 0) {
        text.append(value.charAt(i));
      } else {
        text.append('\\').append("\"\\nrt".charAt(escape));
      }
    }
    text.append('"');
  }

  private static String ofFloat(double value) {
    return Double.isFinite(value) ? ofDecimal(digitsOf(value)) : Double.toString(value);
  }

  /** The fewest digits that identify a finite float; the JDK's own differ between its versions. */
  public static BigDecimal digitsOf(double value) {
    return new BigDecimal(NumberOutput.toString(value, true));
  }

  private static String ofDecimal(BigDecimal value) {
    BigDecimal size = value.abs().stripTrailingZeros();
    String sign = value.signum() < 0 ? "-" : "";
    int exponent = size.precision() - size.scale() - 1;
    if (exponent < -4 || size.scale() < -5) {
      return sign
          + size.movePointLeft(exponent).stripTrailingZeros().toPlainString()
          + "e"
          + exponent;
    }
    return sign + size.toPlainString().substring(exponent < 0 ? 1 : 0);
  }
}
