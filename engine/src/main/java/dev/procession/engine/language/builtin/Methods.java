package dev.procession.engine.language.builtin;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import dev.procession.engine.language.value.ContextValue;
import dev.procession.engine.language.value.EvaluationException;
import dev.procession.engine.language.value.Heap;
import dev.procession.engine.language.value.TextForm;
import dev.procession.engine.language.value.TextReader;
import dev.procession.engine.language.value.Type;
import dev.procession.engine.language.value.Values;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The built-in methods of one type, by name. Building the list is slow, so code is given the method
 * itself.
 */
public final class Methods {
  private final Map<String, Method> byName = new LinkedHashMap<>();

  private Methods() {}

  /** The methods that values of a type have. */
  public static Methods of(Type type) {
    Methods methods = new Methods();
    methods.add("toString", Type.STRING, it -> TextForm.of(it.get(0), type, it.meter()));
    methods.add("clone", type, it -> Heap.copy(it.get(0), it.meter()));
    methods.addParsers(type, 1);
    if (!type.is(Type.Kind.EVENT)) {
      methods.add(
          "hash",
          Type.INTEGER,
          it ->
              Hashing.farmHashFingerprint64()
                  .hashString(TextForm.of(it.get(0), type, it.meter()), UTF_8)
                  .asLong());
    }
    switch (type.kind()) {
      case STRING -> StringMethods.addTo(methods);
      case INTEGER -> NumberMethods.addForInteger(methods);
      case FLOAT, DECIMAL -> NumberMethods.addForReal(methods, type);
      case TIME ->
          methods.add(
              "toFloat",
              Type.FLOAT,
              it -> Operators.secondsBetween(Instant.EPOCH, (Instant) it.get(0)));
      case SEQUENCE -> CollectionMethods.addForSequence(methods, type);
      case DICTIONARY -> CollectionMethods.addForDictionary(methods, type);
      case OPTIONAL -> CollectionMethods.addForOptional(methods, type);
      case ANY -> ReflectionMethods.addForAny(methods);
      case EVENT -> ReflectionMethods.addForEvent(methods, type.event());
      case LISTENER, ACTION -> methods.addIsUnset();
      case CONTEXT -> {
        methods.addIsUnset();
        methods.add("getId", Type.INTEGER, it -> ((ContextValue) it.get(0)).id());
        methods.add("getName", Type.STRING, it -> ((ContextValue) it.get(0)).name());
        methods.add("isPublic", Type.BOOLEAN, it -> ((ContextValue) it.get(0)).isPublic());
      }
      default -> {}
    }
    return methods;
  }

  private void addIsUnset() {
    add("isEmpty", Type.BOOLEAN, it -> Values.isUnset(it.get(0)));
    add("empty", Type.BOOLEAN, it -> Values.isUnset(it.get(0)));
  }

  /** The methods that are called on a type's name, such as {@code integer.parse}. */
  public static Methods ofTypeItself(Type type) {
    Methods methods = new Methods();
    methods.addParsers(type, 0);
    ReflectionMethods.addForTypeItself(methods, type);
    if (type.isNumber()) {
      for (Method method : of(type).byName.values()) {
        if (method.name().equals("max") || method.name().equals("min")) {
          methods.add(method.name(), List.of(type, type), type, method.body());
        }
      }
    }
    return methods;
  }

  /** {@code text} is the text's index among the arguments: 0 on a type's name, 1 on a value. */
  private void addParsers(Type type, int text) {
    add("parse", List.of(Type.STRING), type, it -> parse(it, type, text));
    add("canParse", List.of(Type.STRING), Type.BOOLEAN, it -> canParse(it, type, text));
  }

  private static Object parse(Arguments it, Type type, int text) {
    return new TextReader(it.string(text), it.types(), it.meter()).whole(type);
  }

  private static boolean canParse(Arguments it, Type type, int text) {
    try {
      parse(it, type, text);
      return true;
    } catch (EvaluationException e) {
      if (!e.isCatchable()) {
        throw e;
      }
      return false;
    }
  }

  /** The constant of a built-in type, such as {@code float.PI}, or null. */
  public static @Nullable Object constant(Type type, String name) {
    return NumberMethods.CONSTANTS.get(type + "." + name);
  }

  public @Nullable Method named(String name) {
    return byName.get(name);
  }

  public List<String> names() {
    return List.copyOf(byName.keySet());
  }

  void add(String name, Type result, Method.Body body) {
    add(name, List.of(), result, body);
  }

  void add(String name, List<Type> parameters, Type result, Method.Body body) {
    byName.putIfAbsent(name, new Method(name, parameters, result, body));
  }

  /** Adds a method that has no result. */
  void addCommand(String name, List<Type> parameters, Consumer<Arguments> body) {
    add(
        name,
        parameters,
        Type.NOTHING,
        it -> {
          body.accept(it);
          return null;
        });
  }
}
