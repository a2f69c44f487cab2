package dev.procession.engine.chain.codec;

import static dev.procession.engine.event.RejectionReasons.expected;

import dev.procession.api.chain.Message;
import dev.procession.api.chain.Settings;
import dev.procession.engine.chain.codec.Derivations.Derivation;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The mapper's rules for one type and direction. Any thread may apply them. */
final class Mapping {
  /**
   * One entry under an action.
   *
   * @param sources the fields that it reads
   * @param optional whether a message may lack those fields
   */
  record Rule(
      String action,
      FieldPath target,
      List<FieldPath> sources,
      boolean optional,
      UnaryOperator<Message> change) {
    /** Whether it computes its target from the target's own value. */
    boolean isInPlace() {
      return sources.contains(target);
    }

    /** Whether it writes a field, or moves it away. */
    boolean alters(FieldPath field) {
      return target.overlaps(field) || (action.equals(MOVE) && sources.get(0).overlaps(field));
    }
  }

  static final Mapping NONE = new Mapping(new Settings(Map.of()), false);
  static final String PARSE_TIME = "parseTime";
  static final String DEFAULT_VALUE = "defaultValue";
  private static final String MOVE = "mapFrom";

  private final List<Rule> rules = new ArrayList<>();
  private final Set<FieldPath> defaulted = new HashSet<>();
  private final Settings actions;
  private final boolean allowMissing;
  private final boolean drops;

  Mapping(Settings written, boolean allowMissing) {
    this.actions =
        written.withKeys(
            "copyFrom",
            "mapFrom",
            "compose",
            "lookup",
            "parseTime",
            "set",
            "defaultValue",
            "remove",
            "drop");
    this.allowMissing = allowMissing;
    this.drops = actions.flag("drop", false);
    entries("defaultValue").forEach(rule -> defaulted.add(FieldPath.of(rule.key())));
    derive("copyFrom", Derivations::copy);
    derive(MOVE, Derivations::copy);
    derive("compose", Derivations::compose);
    derive("lookup", Derivations::lookup);
    derive(PARSE_TIME, Derivations::parseTime);
    for (RuleEntry rule : entries("set")) {
      FieldPath target = FieldPath.of(rule.key());
      add("set", target, message -> target.write(message, rule.value()));
    }
    for (RuleEntry rule : entries("defaultValue")) {
      FieldPath target = FieldPath.of(rule.key());
      add(
          DEFAULT_VALUE,
          target,
          message -> target.read(message) == null ? target.write(message, rule.value()) : message);
    }
    for (String path : actions.texts("remove")) {
      FieldPath target = FieldPath.of(path);
      add("remove", target, message -> target.write(message, null));
    }
  }

  private void add(String action, FieldPath target, UnaryOperator<Message> change) {
    rules.add(new Rule(action, target, List.of(), true, change));
  }

  private List<RuleEntry> entries(String action) {
    return RuleEntry.allOf(action, actions.values().get(action));
  }

  private void derive(String action, Function<RuleEntry, Derivation> reading) {
    boolean moves = action.equals(MOVE);
    for (RuleEntry rule : entries(action)) {
      FieldPath target = FieldPath.of(rule.key());
      Derivation derivation = reading.apply(rule);
      boolean optional = allowMissing || defaulted.contains(target);
      rules.add(
          new Rule(
              action,
              target,
              derivation.sources(),
              optional || derivation.needs().isEmpty(),
              message -> derived(message, target, derivation, optional, moves)));
    }
  }

  private static Message derived(
      Message message, FieldPath target, Derivation derivation, boolean optional, boolean moves) {
    for (FieldPath field : derivation.needs()) {
      if (!field.isIn(message)) {
        if (optional) {
          return message;
        }
        throw expected(field + ", to make " + target + " of it", "no such field");
      }
    }
    Object value = derivation.value().apply(message);
    Message rest = moves ? derivation.needs().get(0).write(message, null) : message;
    return value == null ? rest : target.write(rest, value);
  }

  /** The changed message, or null if it is dropped. */
  @Nullable Message apply(Message message) {
    if (drops) {
      return null;
    }
    Message changed = message;
    for (Rule rule : rules) {
      changed = rule.change.apply(changed);
    }
    return changed;
  }

  /** In the order in which they run. */
  List<Rule> rules() {
    return rules;
  }

  boolean drops() {
    return drops;
  }
}
