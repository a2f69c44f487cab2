package dev.procession.engine.pattern;

import java.util.List;

/** Short ways to write terms in tests. A template's type is a letter, which also picks its slot. */
final class Terms {
  static final int SLOTS = 7;
  static final PatternTerm<String> A = template("A");
  static final PatternTerm<String> B = template("B");
  static final PatternTerm<String> C = template("C");

  private Terms() {}

  static PatternTerm<String> template(String type) {
    return template(type, List.of());
  }

  static PatternTerm<String> template(String type, List<Qualifier<String>> qualifiers) {
    return new PatternTerm.Template<>(
        type, qualifiers, type.charAt(0) - 'A', PatternTerm.Phase.ORDINARY);
  }

  static Qualifier<String> equal(int field, Object value) {
    return new Qualifier.Equal<>(field, (name, bound) -> value);
  }

  static PatternTerm<String> all(PatternTerm<String> operand) {
    return new PatternTerm.All<>(operand);
  }

  static PatternTerm<String> and(PatternTerm<String> left, PatternTerm<String> right) {
    return new PatternTerm.And<>(left, right);
  }

  static PatternTerm<String> or(PatternTerm<String> left, PatternTerm<String> right) {
    return new PatternTerm.Or<>(left, right);
  }

  static PatternTerm<String> xor(PatternTerm<String> left, PatternTerm<String> right) {
    return new PatternTerm.Xor<>(left, right);
  }

  static PatternTerm<String> not(PatternTerm<String> operand) {
    return new PatternTerm.Not<>(operand);
  }

  static PatternTerm<String> then(PatternTerm<String> first, PatternTerm<String> second) {
    return new PatternTerm.FollowedBy<>(first, second);
  }

  static PatternTerm<String> within(PatternTerm<String> operand, double seconds) {
    return new PatternTerm.Within<>(operand, after(seconds));
  }

  static PatternTerm<String> waitFor(double seconds) {
    return new PatternTerm.Wait<>(after(seconds));
  }

  static PatternTerm<String> window(
      PatternTerm<String> left, PatternTerm<String> right, double seconds) {
    return new PatternTerm.Window<>(List.of(left, right), after(seconds));
  }

  private static Due<String> after(double seconds) {
    return (name, bound, now) -> Due.after(now, seconds);
  }
}
