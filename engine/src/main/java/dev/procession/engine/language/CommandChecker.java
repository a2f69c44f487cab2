package dev.procession.engine.language;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.procession.engine.language.syntax.Expr;
import dev.procession.engine.language.syntax.SourceException;
import dev.procession.engine.language.syntax.Stmt;
import dev.procession.engine.language.value.ActionValue;
import dev.procession.engine.language.value.ContextValue;
import dev.procession.engine.language.value.EvaluationException;
import dev.procession.engine.language.value.EventValue;
import dev.procession.engine.language.value.Sequence;
import dev.procession.engine.language.value.Type;
import dev.procession.engine.language.value.Values;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Checks one command: {@code die}, {@code throw}, {@code print}, {@code log}, {@code route}, {@code
 * emit}, {@code spawn}, {@code send} or {@code enqueue}.
 */
final class CommandChecker {
  /** The steps that an exception counts for, when it is caught. */
  static final int COST_OF_THROW = 100;

  private final ProgramNames names;
  private final ExpressionChecker checker;
  private final Stmt.Keyword node;
  private final boolean maySpawn;

  CommandChecker(ProgramNames names, Stmt.Keyword node, boolean maySpawn) {
    this.names = names;
    this.node = node;
    this.maySpawn = maySpawn;
    checker = new ExpressionChecker(names, Dialect.PROGRAM);
  }

  static Expr.Call asCall(Expr node) {
    return node instanceof Expr.Call call ? call : new Expr.Call(node.place(), node, List.of());
  }

  Term check() {
    return switch (node.word()) {
      case "die" ->
          command(
              List.of(),
              (runtime, none) -> {
                throw new MonitorRuntime.Death();
              });
      case "throw" -> raise();
      case "print" -> write(null);
      case "log" -> write(level());
      case "route" -> command(List.of(event()), (runtime, it) -> runtime.route(asEvent(it.get(0))));
      case "emit" ->
          command(
              List.of(
                  event(),
                  node.operands().size() < 2
                      ? ExpressionChecker.constant("")
                      : checker.as(Type.STRING, operand(1))),
              (runtime, it) -> runtime.emit(asEvent(it.get(0)), (String) it.get(1)));
      case "spawn" -> spawn();
      default -> send();
    };
  }

  private Expr operand(int index) {
    return node.operands().get(index);
  }

  private Term command(List<Term> operands, BiConsumer<MonitorRuntime, List<Object>> command) {
    return RuntimeCalls.term(Type.NOTHING, node.place(), operands, RuntimeCalls.command(command));
  }

  private Term raise() {
    Term exception =
        checker.as(requireNonNull(Program.BUILT_IN.type(Program.EXCEPTION)), operand(0));
    return command(
        List.of(exception),
        (runtime, it) -> {
          EventValue thrown = (EventValue) it.get(0);
          throw new EvaluationException(
              String.valueOf(thrown.get(1)), String.valueOf(thrown.get(0)));
        });
  }

  private Level level() {
    if (node.operands().size() < 2) {
      return Level.INFO;
    }
    List<String> levels = Stream.of(Level.values()).map(Level::name).toList();
    String word = requireNonNullElse(operand(1).path(), "a value");
    if (!levels.contains(word)) {
      throw ExpressionChecker.unknown(operand(1).start(), "a level", word, levels);
    }
    return Level.valueOf(word);
  }

  private Term write(@Nullable Level level) {
    Term text = Conversions.toText(checker.value(operand(0)), node.place());
    return new Term.Operation(
        Type.NOTHING,
        node.place(),
        (frame, it) -> {
          frame.runtime().write(level, (String) requireNonNullElse(it[0], "absent"));
          return null;
        },
        List.of(text));
  }

  private Term event() {
    Term event = checker.value(operand(0));
    if (!event.type().is(Type.Kind.EVENT) && !event.type().equals(Type.ANY)) {
      throw SourceException.expected(operand(0).start(), "an event", event.type());
    }
    return event;
  }

  private static EventValue asEvent(Object value) {
    if (value instanceof EventValue event) {
      return event;
    }
    throw EvaluationException.argument("an event", Values.typeOf(value));
  }

  /** Also {@code enqueue}, which without a destination goes to the public contexts. */
  private Term send() {
    Term event = event();
    Term destination =
        node.operands().size() < 2 ? ExpressionChecker.constant("") : checker.value(operand(1));
    Type each =
        destination.type().is(Type.Kind.SEQUENCE)
            ? destination.type().element()
            : destination.type();
    if (each.equals(Type.CONTEXT)) {
      names.requireContexts(operand(1).start());
    } else if (!each.equals(Type.STRING)) {
      throw SourceException.expected(
          operand(1).start(),
          "a channel's name, a context or a sequence of those",
          destination.type());
    }
    return command(
        List.of(event, destination),
        (runtime, it) -> {
          for (Object to : it.get(1) instanceof Sequence all ? all.parts() : it.subList(1, 2)) {
            if (to != null) {
              runtime.send(asEvent(it.get(0)), to);
            }
          }
        });
  }

  private Term spawn() {
    if (!maySpawn) {
      throw new SourceException(node.place(), MonitorRuntime.NO_SPAWN_WHILE_ENDING);
    }
    Expr.Call call = asCall(operand(0));
    Term action = checker.value(call.target());
    if (!action.type().is(Type.Kind.ACTION)) {
      throw SourceException.expected(call.start(), "an action", action.type());
    }
    List<Term> all = new CallChecker(checker, names, call).arguments(action.type().parameters());
    int count = all.size();
    all.add(0, action);
    if (node.operands().size() > 1) {
      names.requireContexts(operand(1).start());
      all.add(checker.as(Type.CONTEXT, operand(1)));
    }
    return new Term.Operation(
        Type.NOTHING,
        node.place(),
        (frame, it) -> {
          ActionValue value = (ActionValue) requireNonNull(it[0]);
          frame
              .runtime()
              .spawn(
                  value.name(),
                  Action.argumentsFor(value, Arrays.asList(it).subList(1, 1 + count)),
                  it.length > 1 + count ? (ContextValue) it[1 + count] : null);
          return null;
        },
        all);
  }
}
