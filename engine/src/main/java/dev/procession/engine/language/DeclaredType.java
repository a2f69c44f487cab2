package dev.procession.engine.language;

import dev.procession.engine.language.syntax.Place;
import dev.procession.engine.language.syntax.SourceException;
import dev.procession.engine.language.value.EventType;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An event type or a monitor, with its members. Grows only while its program is compiled. */
final class DeclaredType {
  final String name;

  /** Null for a monitor. */
  final @Nullable EventType event;

  /**
   * Constants, actions and a monitor's variables. An event's action has no receiver here; {@link
   * #of} binds one.
   */
  final Map<String, Term> members = new LinkedHashMap<>();

  /** How many fields a constructor must give; any number beyond the last means all. */
  int requiredFields = Integer.MAX_VALUE;

  DeclaredType(String name, @Nullable EventType event) {
    this.name = name;
    this.event = event;
  }

  void add(Place place, String member, Term term) {
    if ((event != null && event.indexOf(member) >= 0) || members.put(member, term) != null) {
      throw declaredTwice(place, member);
    }
  }

  /** Whether the member is an action that needs an event. */
  boolean needsEvent(String member) {
    return members.get(member) instanceof Term.ActionOf action && action.action().takesSelf;
  }

  /** A member as it is reached through an event. */
  @Nullable Term of(Term target, String member) {
    Term term = members.get(member);
    return term instanceof Term.ActionOf action && needsEvent(member)
        ? new Term.ActionOf(action.type(), action.action(), target)
        : term;
  }

  static SourceException declaredTwice(Place place, String name) {
    return SourceException.expected(
        place, "a name of its own", SourceException.quote(name) + ", which is declared already");
  }
}
