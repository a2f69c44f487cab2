package dev.procession.engine.model.rule;

/** Changes a frame's slots for the event that it holds, or throws a {@link RuleFailure}. */
@FunctionalInterface
interface Rule {
  void apply(InstanceFrame frame);
}
