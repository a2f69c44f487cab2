package dev.procession.engine.logfile.xes;

import com.google.common.base.Ascii;
import dev.procession.engine.logfile.row.ImportOptions;
import dev.procession.engine.logfile.row.RowFields;
import dev.procession.engine.logfile.time.DayOrder;
import dev.procession.engine.logfile.time.WrittenTime;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An XES attribute.
 *
 * @param kind its element: string, int, float, boolean, date, id, list or container
 * @param children the members of a list or container, or else attributes about this one
 */
record XesAttribute(String kind, String key, String value, List<XesAttribute> children) {
  private static final Pattern JSON_NUMBER =
      Pattern.compile("-?(0|[1-9]\\d{0,99})(\\.\\d{1,99})?([eE][-+]?\\d{1,3})?");

  /** XML also allows a plus, leading zeros, and a point with digits on one side only. */
  private static final Pattern XML_NUMBER =
      Pattern.compile("[-+]?(\\d{1,99}(\\.\\d{0,99})?|\\.\\d{1,99})([eE][-+]?\\d{1,3})?");

  /** What ProM, Disco and pm4py write as a default when they have none. */
  private static final Set<String> PLACEHOLDERS =
      Set.of("", "unknown", "__invalid__", "default", "string", "name", "resource", "transition");

  /** Whether, in {@code <global>}, it gives a value and does not merely declare its key. */
  boolean isRealDefault() {
    return !kind.equals("date")
        && !value.equals(key)
        && !key.endsWith(":" + value)
        && !PLACEHOLDERS.contains(Ascii.toLowerCase(value));
  }

  /** Adds this as a field, and each attribute about it as {@code key.itsKey}. */
  void addTo(RowFields fields, String prefix, ImportOptions options) {
    String json = json(options);
    if (json != null) {
      fields.put(prefix + key, json);
    }
    if (!isCollection()) {
      children.forEach(child -> child.addTo(fields, prefix + key + ".", options));
    }
  }

  private boolean isCollection() {
    return kind.equals("list") || kind.equals("container");
  }

  private @Nullable String json(ImportOptions options) {
    if (isCollection()) {
      return kind.equals("list") ? array(options) : object(children, options);
    }
    if (options.isMissing(value)) {
      return null;
    }
    return switch (kind) {
      case "int", "float" -> number();
      case "boolean" ->
          switch (Ascii.toLowerCase(value.strip())) {
            case "true", "1" -> "true";
            case "false", "0" -> "false";
            default -> RowFields.quote(value);
          };
      case "date" -> value.equals("NaT") ? null : RowFields.quote(withZone(options));
      default -> RowFields.quote(value);
    };
  }

  private String number() {
    String text = value.strip();
    if (JSON_NUMBER.matcher(text).matches()) {
      return text;
    }
    return XML_NUMBER.matcher(text).matches()
        ? new BigDecimal(text).toString()
        : RowFields.quote(value);
  }

  /** Members that share one key are just values. Otherwise each keeps its key, in an object. */
  private String array(ImportOptions options) {
    boolean plain =
        children.stream()
            .allMatch(
                member ->
                    member.key.equals(children.get(0).key)
                        && (member.isCollection() || member.children.isEmpty()));
    StringJoiner array = new StringJoiner(",", "[", "]");
    for (XesAttribute member : children) {
      array.add(plain ? String.valueOf(member.json(options)) : object(List.of(member), options));
    }
    return array.toString();
  }

  private static String object(List<XesAttribute> members, ImportOptions options) {
    RowFields fields = new RowFields();
    members.forEach(member -> member.addTo(fields, "", options));
    String json = fields.toJson();
    return json == null ? "{}" : json;
  }

  private String withZone(ImportOptions options) {
    WrittenTime time = WrittenTime.parse(value.strip());
    try {
      return time == null || time.needsOrder()
          ? value
          : DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(
              time.resolve(DayOrder.DAY_FIRST, options.zone()));
    } catch (DateTimeException noSuchDay) {
      return value;
    }
  }
}
