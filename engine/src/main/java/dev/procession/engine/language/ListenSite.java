package dev.procession.engine.language;

import dev.procession.engine.language.syntax.Place;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A compiled {@code on} statement. Immutable. */
public final class ListenSite {
  private final String key;
  private final Place place;
  private final EventExpression expression;
  private final CompiledStatement body;
  private final Layout layout;
  private final @Nullable ListenerClass custom;

  /**
   * Where a listener's kept values go when it fires.
   *
   * @param slots how many locals its action has
   * @param first the index of the first kept value that is a copied local; those before are
   *     qualifiers' values
   * @param copies the slot of each copied local
   * @param isNamed whether a variable is given the listener, so that it can be quit
   */
  record Layout(int slots, int first, List<Integer> copies, boolean isNamed) {}

  ListenSite(
      String key,
      Place place,
      EventExpression expression,
      CompiledStatement body,
      Layout layout,
      @Nullable ListenerClass custom) {
    this.key = key;
    this.place = place;
    this.expression = expression;
    this.body = body;
    this.layout = layout;
    this.custom = custom;
  }

  /** What stored state names it by. */
  public String key() {
    return key;
  }

  public Place place() {
    return place;
  }

  public EventExpression expression() {
    return expression;
  }

  public boolean isNamed() {
    return layout.isNamed;
  }

  public @Nullable ListenerClass custom() {
    return custom;
  }

  /** Runs the listener's action, which starts from the kept values each time. */
  public void fire(MonitorRuntime machine, @Nullable Object[] kept, @Nullable Object[] bound) {
    Frame frame = new Frame(machine, new Object[layout.slots]);
    for (int i = layout.first; i < kept.length; i++) {
      frame.locals[layout.copies.get(i - layout.first)] = kept[i];
    }
    frame.bound = bound;
    machine.run(body, frame);
  }
}
