package dev.procession.engine.conformance;

/** A construct that is checked more loosely than an engine runs it. It never adds a deviation. */
public enum Approximation {
  REPETITION("Any number of runs is accepted, since the steps do not say how many were due."),
  SHARED_SCOPE(
      "Its runs at the same time are not told apart, so a step of one may count for another."),
  NON_INTERRUPTING(
      "It is never needed, and is accepted at any time once what it belongs to has been reached."),
  AD_HOC("Its activities are accepted in any order and number."),
  COMPLEX_GATEWAY("Its rule is not read. Any of its branches may be taken, and any may continue."),
  COMPENSATION("Its steps are accepted at any time."),
  CALL(
      "It counts as one step, since the process that it calls is not checked as a part of this one.");

  private final String sentence;

  Approximation(String sentence) {
    this.sentence = sentence;
  }

  public String sentence() {
    return sentence;
  }
}
