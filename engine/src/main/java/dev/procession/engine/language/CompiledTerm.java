package dev.procession.engine.language;

import org.jspecify.annotations.Nullable;

/** A compiled expression. */
interface CompiledTerm {
  @Nullable Object run(Frame frame);
}
