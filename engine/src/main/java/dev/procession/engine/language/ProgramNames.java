package dev.procession.engine.language;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Sets;
import dev.procession.engine.language.builtin.Method;
import dev.procession.engine.language.syntax.EventExpr;
import dev.procession.engine.language.syntax.Place;
import dev.procession.engine.language.syntax.SourceException;
import dev.procession.engine.language.value.EventType;
import dev.procession.engine.language.value.Type;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What names mean at one place in a program: locals, then the members of the event or monitor, then
 * the constants and static actions of event types.
 *
 * @param usings full names by their last part
 * @param prefixes the packages and monitors in which a short type name is looked up, innermost
 *     first
 */
record ProgramNames(
    Program program,
    TypeCatalog catalog,
    Map<String, String> usings,
    List<String> prefixes,
    DeclaredType owner,
    Locals locals,
    Capability capability)
    implements Names {
  static final String SELF = "self";
  private static final String CURRENT_TIME = "currentTime";

  ProgramNames with(Locals others, Capability newCapability) {
    return new ProgramNames(program, catalog, usings, prefixes, owner, others, newCapability);
  }

  @Override
  public @Nullable Term value(String name, Place place) {
    int dot = name.lastIndexOf('.');
    if (dot < 0) {
      return variable(name, place);
    }
    DeclaredType type =
        variable(name.substring(0, name.indexOf('.')), place) != null
            ? null
            : declared(name.substring(0, dot));
    String member = name.substring(dot + 1);
    return type == null || type.needsEvent(member) ? null : type.members.get(member);
  }

  private @Nullable Term variable(String name, Place place) {
    Term local = locals.find(name);
    if (Locals.UNCERTAIN.equals(local)) {
      throw SourceException.expected(
          place,
          "a name that every branch of the event expression sets",
          SourceException.quote(name));
    } else if (local != null) {
      return local;
    } else if (owner.needsEvent(name) || (owner.event != null && owner.event.indexOf(name) >= 0)) {
      Term self = locals.find(SELF);
      Term field = self == null ? null : ExpressionChecker.field(self, name);
      return self == null || field != null ? field : owner.of(self, name);
    }
    Term member = owner.members.get(name);
    if (member == null && name.equals(CURRENT_TIME)) {
      return new Term.Read(Type.FLOAT, frame -> frame.runtime().now() / 1e6);
    }
    return member;
  }

  @Override
  public @Nullable Term member(Term target, String name) {
    DeclaredType declared = catalog.of(target.type());
    return declared == null ? null : declared.of(target, name);
  }

  @Override
  public @Nullable Term asAction(Type owner, Method method, @Nullable Term receiver, Place place) {
    if (capability == Capability.VALUES) {
      return null;
    }
    List<Term> arguments = new ArrayList<>();
    if (receiver != null) {
      arguments.add(new Term.Local(owner, 0));
    }
    method.parameters().forEach(type -> arguments.add(new Term.Local(type, arguments.size())));
    CompiledTerm call =
        TermCompiler.compile(new Term.Builtin(method.result(), place, method.body(), arguments));
    Action action =
        new Action(
            owner + "." + method.name() + "@" + program.number() + "." + program.actions.size(),
            Type.action(method.parameters(), method.result()),
            receiver != null);
    action.slots = arguments.size();
    action.body =
        frame -> {
          frame.result = call.run(frame);
          return CompiledStatement.Flow.NEXT;
        };
    program.actions.put(action.key, action);
    return new Term.ActionOf(action.type, action, receiver);
  }

  @Override
  public int requiredFields(EventType type) {
    DeclaredType declared = catalog.of(type.type());
    return declared == null ? type.fields().size() : declared.requiredFields;
  }

  @Override
  public @Nullable Type type(String name) {
    Type builtIn = Type.named(name);
    DeclaredType declared = builtIn == null ? declared(name) : null;
    return declared == null ? builtIn : requireNonNull(declared.event).type();
  }

  private @Nullable DeclaredType declared(String name) {
    DeclaredType found = catalog.named(owner.name + "." + name);
    if (found == null && usings.containsKey(name)) {
      found = catalog.named(usings.get(name));
    }
    for (int i = 0; found == null && i < prefixes.size(); i++) {
      found = catalog.named(prefixes.get(i) + name);
    }
    Set<String> elsewhere = catalog.endingIn(name);
    if (elsewhere.size() > 1) {
      elsewhere = Sets.filter(elsewhere, each -> !Program.isBuiltIn(each));
    }
    if (found == null && elsewhere.size() == 1) {
      found = catalog.named(elsewhere.iterator().next());
    }
    if (found != null) {
      program.used.add(found.name);
    }
    return found;
  }

  /** The type that a template names. */
  Type templateType(EventExpr.Template template) {
    Type type = type(template.type());
    if (type == null || !(type.is(Type.Kind.EVENT) || type.equals(Type.ANY))) {
      throw ExpressionChecker.unknown(
          template.place(),
          "an event type",
          template.type(),
          catalog.types().stream()
              .map(EventType::name)
              .filter(name -> !Program.isBuiltIn(name))
              .distinct()
              .toList());
    }
    return type;
  }

  @Override
  public Collection<String> known() {
    Stream<String> fields =
        owner.event == null || locals.find(SELF) == null
            ? Stream.empty()
            : owner.event.type().fieldNames().stream();
    return Stream.of(
            locals.names(), fields, owner.members.keySet().stream(), Stream.of(CURRENT_TIME))
        .flatMap(each -> each)
        .distinct()
        .toList();
  }
}
