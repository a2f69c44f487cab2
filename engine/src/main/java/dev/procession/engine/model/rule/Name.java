package dev.procession.engine.model.rule;

import dev.procession.engine.field.Column;
import dev.procession.engine.field.ValueType;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What a name in an expression stands for.
 *
 * @param isDuration whether it is a number of seconds
 */
public record Name(
    ValueType type, boolean isDuration, Function<InstanceFrame, @Nullable Object> reader) {
  static Name of(ValueType type, Function<InstanceFrame, @Nullable Object> reader) {
    return new Name(type, false, reader);
  }

  static Name ofSeconds(Function<InstanceFrame, @Nullable Object> reader) {
    return new Name(ValueType.DECIMAL, true, reader);
  }

  public Column.Kind kind() {
    return isDuration ? Column.Kind.DURATION : Column.Kind.valueOf(type.name());
  }

  public @Nullable Object read(InstanceFrame frame) {
    return reader.apply(frame);
  }
}
