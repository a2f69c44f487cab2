package dev.procession.engine.pattern;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** A template's qualifiers, split into equalities, which are hashed, and ranges. */
final class CompiledTemplate<E> {
  /** The type of a template that takes every type. */
  static final Object ANY_TYPE = new Object();

  private static final Object NO_FIELDS = new Object();

  final Object type;
  final PatternTerm.Phase phase;
  final int slot;
  final List<Qualifier.Equal<E>> equalities = new ArrayList<>();
  final List<Qualifier.Range<E>> ranges = new ArrayList<>();
  final int[] equalFields;

  /** The field of the first range, which is the one that is indexed, or -1. */
  final int rangeField;

  CompiledTemplate(PatternTerm.Template<E> template) {
    type = template.type() == null ? ANY_TYPE : template.type();
    phase = template.phase();
    slot = template.slot();
    for (Qualifier<E> qualifier : template.qualifiers()) {
      if (qualifier instanceof Qualifier.Equal<E> equal) {
        equalities.add(equal);
      } else {
        ranges.add((Qualifier.Range<E>) qualifier);
      }
    }
    equalities.sort(Comparator.comparingInt(Qualifier.Equal::field));
    equalFields = equalities.stream().mapToInt(Qualifier.Equal::field).toArray();
    rangeField = ranges.isEmpty() ? -1 : ranges.get(0).field();
  }

  /** Joins one value for each equality into a key for a hash table; null if one is absent. */
  @Nullable Object key(IntFunction<@Nullable Object> values) {
    if (equalFields.length <= 1) {
      return equalFields.length == 0 ? NO_FIELDS : canonical(values.apply(0));
    }
    List<Object> key = new ArrayList<>(equalFields.length);
    for (int i = 0; i < equalFields.length; i++) {
      Object value = canonical(values.apply(i));
      if (value == null) {
        return null;
      }
      key.add(value);
    }
    return key;
  }

  /** The values from which a key was joined. */
  List<?> parts(Object key) {
    return switch (equalFields.length) {
      case 0 -> List.of();
      case 1 -> List.of(key);
      default -> (List<?>) key;
    };
  }

  /** The one form of all values that count as equal; null for null and NaN, which equal nothing. */
  static @Nullable Object canonical(@Nullable Object value) {
    if (value instanceof Double number) {
      return number.isNaN() ? null : (Object) (number + 0.0);
    }
    return value instanceof BigDecimal decimal ? decimal.stripTrailingZeros() : value;
  }
}
