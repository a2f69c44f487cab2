package dev.procession.engine.language;

import dev.procession.engine.language.syntax.Place;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A compiled {@code on} statement. Immutable.
 *
 * @param key identifies the statement in stored state
 */
public record ListenSite(
    String key,
    Place place,
    EventExpression expression,
    CompiledStatement body,
    Layout layout,
    @Nullable ListenerClass custom) {

  /**
   * Where a listener's kept values go when it fires.
   *
   * @param slots how many locals its action has
   * @param first the index of the first kept value that is a copied local; the values of qualifiers
   *     come before it
   * @param copies the slot of each copied local
   * @param isNamed whether a variable is given the listener, so that it can be quit
   */
  record Layout(int slots, int first, List<Integer> copies, boolean isNamed) {}

  public boolean isNamed() {
    return layout.isNamed;
  }

  /** Runs the listener's action, which starts from the kept values each time. */
  public void fire(MonitorRuntime runtime, @Nullable Object[] kept, @Nullable Object[] bound) {
    Frame frame = new Frame(runtime, new Object[layout.slots]);
    for (int i = layout.first; i < kept.length; i++) {
      frame.locals[layout.copies.get(i - layout.first)] = kept[i];
    }
    frame.bound = bound;
    runtime.run(body, frame);
  }
}
