package dev.procession.engine.language;

/** Where an expression stands, which decides a few rules of arithmetic. */
enum Dialect {
  /** Integers wrap around, and {@code +} joins a string with anything. */
  PROGRAM,
  /** Integer overflow is an error. */
  MODEL,
  /** As in a model, but division is real, and absent for a zero divisor. */
  KPI
}
