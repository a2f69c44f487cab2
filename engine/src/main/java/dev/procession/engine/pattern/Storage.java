package dev.procession.engine.pattern;

import dev.procession.engine.state.StateReader;
import dev.procession.engine.state.StateWriter;

/** The host's part in saving and loading {@link Listeners}. */
public final class Storage {
  private Storage() {}

  /** Writes what only the host understands. */
  public interface Saving<E> {
    void writeEnvironment(StateWriter out, E environment);

    /** Writes a bound event or a qualifier's value. */
    void writeValue(StateWriter out, Object value);
  }

  /** Reads what {@link Saving} wrote. */
  public interface Loading<E> {
    E readEnvironment(StateReader in);

    /** The pattern of the listener whose environment was just read. */
    Pattern<E> pattern(E environment);

    Object readValue(StateReader in);
  }
}
