package dev.procession.engine.language.value;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** An action as a value, with the event that it was taken from, if any. */
public final class ActionValue implements Composite {
  private final Type type;
  private final String name;
  private @Nullable Object receiver;

  /** The name is the action's key, or empty for a variable that was never set. */
  public ActionValue(Type type, String name, @Nullable Object receiver) {
    this.type = type;
    this.name = name;
    this.receiver = receiver;
  }

  public String name() {
    return name;
  }

  @Override
  public Type type() {
    return type;
  }

  @Override
  public List<@Nullable Object> parts() {
    return receiver == null ? List.of() : List.of(receiver);
  }

  @Override
  public ActionValue blank() {
    return new ActionValue(type, name, null);
  }

  @Override
  public void fill(List<@Nullable Object> parts) {
    receiver = parts.isEmpty() ? null : parts.get(0);
  }
}
