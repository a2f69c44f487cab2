package dev.procession.engine.language;

import static java.util.Objects.requireNonNull;

import dev.procession.engine.language.builtin.Method;
import dev.procession.engine.language.builtin.Methods;
import dev.procession.engine.language.syntax.Expr;
import dev.procession.engine.language.syntax.SourceException;
import dev.procession.engine.language.value.ActionValue;
import dev.procession.engine.language.value.EventType;
import dev.procession.engine.language.value.EventValue;
import dev.procession.engine.language.value.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks one call: of an action, a constructor, a built-in method or {@code present}. */
record CallChecker(ExpressionChecker checker, Names names, Expr.Call call) {

  Term check() {
    String path = call.target().path();
    Term named = path == null ? null : names.value(path, call.place());
    if (named != null && named.type().is(Type.Kind.ACTION)) {
      return invoke(named);
    }
    Type made = path == null ? checker.typeNamedBy(call.target()) : names.type(path);
    if (made != null && (made.is(Type.Kind.EVENT) || made.is(Type.Kind.OPTIONAL))) {
      return construct(made);
    }
    Term runtimeCall =
        path == null || !mayAct() ? null : new RuntimeCalls(this, names, call).function(path);
    if (runtimeCall != null) {
      return runtimeCall;
    } else if (call.target() instanceof Expr.Member member) {
      return method(member);
    } else if ("present".equals(path)) {
      expectCount(1);
      List<Term> operand = List.of(checker.value(call.arguments().get(0)));
      return new Term.Operation(Type.BOOLEAN, call.place(), (frame, it) -> it[0] != null, operand);
    } else if (!mayAct()) {
      throw SourceException.expected(call.place(), "present(…) or a method", "another call");
    }
    return invoke(checker.value(call.target()));
  }

  private boolean mayAct() {
    return names.capability() != Names.Capability.VALUES;
  }

  private Term method(Expr.Member member) {
    Type owner = checker.typeNamedBy(member.target());
    if (owner != null) {
      return builtin(Methods.ofTypeItself(owner), member, List.of());
    }
    Term receiver = checker.value(member.target());
    Term own = checker.fieldOrMember(receiver, member.name());
    if (own != null && own.type().is(Type.Kind.ACTION)) {
      return invoke(own);
    }
    Term runtimeCall =
        mayAct() ? new RuntimeCalls(this, names, call).method(receiver, member.name()) : null;
    return runtimeCall != null
        ? runtimeCall
        : builtin(Methods.of(receiver.type()), member, List.of(receiver));
  }

  private Term invoke(Term target) {
    if (!target.type().is(Type.Kind.ACTION)) {
      throw SourceException.expected(call.place(), "an action", target.type());
    } else if (!mayAct()) {
      throw SourceException.expected(
          call.place(), "a value that needs no action to compute", "a call of one");
    }
    Type result = target.type().element();
    List<Term> all = arguments(target.type().parameters());
    if (target instanceof Term.ActionOf known) {
      if (known.receiver() != null) {
        all.add(0, known.receiver());
      }
      return new Term.Call(result, call.place(), known.action(), all);
    }
    all.add(0, target);
    Term.OperationBody indirectly =
        (frame, values) -> {
          ActionValue action = (ActionValue) requireNonNull(values[0]);
          List<@Nullable Object> given =
              Action.argumentsFor(action, Arrays.asList(values).subList(1, values.length));
          return frame.runtime().action(action.name()).call(frame.runtime(), given);
        };
    return new Term.Operation(result, call.place(), indirectly, all);
  }

  private Term construct(Type type) {
    int given = call.arguments().size();
    if (type.is(Type.Kind.OPTIONAL)) {
      return given == 0
          ? ExpressionChecker.initial(type, call.place())
          : checker.convert(type, arguments(List.of(type.element())).get(0), call.place());
    }
    EventType event = type.event();
    int size = event.fields().size();
    int count = Math.min(size, Math.max(given, names.requiredFields(event)));
    Term.OperationBody make =
        (frame, values) -> {
          frame.meter().allocateSlots(size);
          return new EventValue(event, count == size ? values : Arrays.copyOf(values, size));
        };
    return new Term.Operation(
        type,
        call.place(),
        make,
        arguments(event.fields().stream().limit(count).map(EventType.Field::type).toList()));
  }

  private Term builtin(Methods methods, Expr.Member member, List<Term> receiver) {
    Method method = methods.named(member.name());
    if (method == null) {
      throw ExpressionChecker.unknown(call.place(), "a method", member.name(), methods.names());
    }
    List<Term> all = new ArrayList<>(receiver);
    all.addAll(arguments(method.parameters()));
    return new Term.Builtin(method.result(), call.place(), method.body(), all);
  }

  List<Term> arguments(List<Type> parameters) {
    expectCount(parameters.size());
    List<Term> terms = new ArrayList<>();
    for (Type parameter : parameters) {
      terms.add(checker.as(parameter, call.arguments().get(terms.size())));
    }
    return terms;
  }

  private void expectCount(int count) {
    if (call.arguments().size() != count) {
      throw SourceException.expected(
          call.place(), count + (count == 1 ? " argument" : " arguments"), call.arguments().size());
    }
  }
}
