package dev.procession.engine.language.builtin;

import static java.util.Objects.requireNonNull;

import dev.procession.engine.language.value.Meter;
import dev.procession.engine.language.value.Type;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What a built-in method is called with. The receiver, if it has one, is at 0. None is absent.
 *
 * @param types finds types by their full names
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Arguments(
    @Nullable Object[] values, Meter meter, Function<String, @Nullable Type> types) {

  Object get(int index) {
    return requireNonNull(values[index]);
  }

  long integer(int index) {
    return (Long) get(index);
  }

  double real(int index) {
    return ((Number) get(index)).doubleValue();
  }

  /** A string argument. The meter is charged as if the method read all of it. */
  String string(int index) {
    String value = (String) get(index);
    meter.scan(value.length());
    return value;
  }

  /** Charges the meter for a string that the method has made. */
  String newString(String value) {
    meter.allocateString(value.length());
    return value;
  }
}
