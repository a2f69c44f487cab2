package dev.procession.bench.patterns;

import java.util.function.Consumer;

/** An engine that finds the orders which are placed and not shipped in time. For one thread. */
interface Contender extends AutoCloseable {
  void advanceTo(long millisecond);

  void placed(String order);

  void shipped(String order);

  @Override
  void close();

  /** Orders may take so many milliseconds, and {@code late} gets the ID of each late one. */
  interface Factory {
    Contender make(int milliseconds, Consumer<String> late) throws Exception;
  }
}
