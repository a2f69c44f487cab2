package dev.procession.engine.language;

import static java.util.Objects.requireNonNullElse;

import dev.procession.engine.language.CompiledStatement.Flow;
import dev.procession.engine.language.syntax.Expr;
import dev.procession.engine.language.syntax.Place;
import dev.procession.engine.language.syntax.SourceException;
import dev.procession.engine.language.syntax.SourceUnit;
import dev.procession.engine.language.syntax.Stmt;
import dev.procession.engine.language.value.EvaluationException;
import dev.procession.engine.language.value.EventValue;
import dev.procession.engine.language.value.OptionalValue;
import dev.procession.engine.language.value.Sequence;
import dev.procession.engine.language.value.Type;
import dev.procession.engine.language.value.Values;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Checks and compiles the statements of one action, or of one listener's action. */
final class StatementCompiler {
  private static final CompiledStatement NOTHING = frame -> Flow.NEXT;

  private final Program program;
  private final ProgramNames names;
  private final Locals locals;
  private final ExpressionChecker checker;
  private final Type result;
  private final boolean maySpawn;
  private int loops;

  StatementCompiler(Program program, ProgramNames names, Type result, boolean maySpawn) {
    this.program = program;
    this.names = names;
    this.result = result;
    this.maySpawn = maySpawn;
    locals = names.locals();
    checker = new ExpressionChecker(names, Dialect.PROGRAM);
  }

  CompiledStatement body(SourceUnit.ActionDeclaration action) {
    CompiledStatement body = compile(action.body());
    if (!result.is(Type.Kind.NOTHING) && Reachability.mayReachEnd(action.body())) {
      throw SourceException.expected(
          action.place(), "'return' on every way through " + action.name(), "a way without");
    }
    return body;
  }

  CompiledStatement compile(Stmt node) {
    if (node instanceof Stmt.Block block) {
      return locals.inBlock(
          () -> CompiledStatement.inOrder(block.statements().stream().map(this::compile).toList()));
    } else if (node instanceof Stmt.Declare declare) {
      return declare(declare);
    } else if (node instanceof Stmt.Assign assign) {
      return Assignments.to(assign.target(), type -> checker.as(type, assign.value()), checker);
    } else if (node instanceof Stmt.Evaluate evaluate) {
      return evaluate(evaluate.call());
    } else if (node instanceof Stmt.If choice) {
      return ifStatement(choice);
    } else if (node instanceof Stmt.IfPresent present) {
      return ifPresent(present);
    } else if (node instanceof Stmt.Switch choice) {
      return switchOn(choice);
    } else if (node instanceof Stmt.While loop) {
      return whileLoop(loop);
    } else if (node instanceof Stmt.For loop) {
      return locals.inBlock(() -> forLoop(loop));
    } else if (node instanceof Stmt.Try attempt) {
      return tryCatch(attempt);
    } else if (node instanceof Stmt.Listen listen) {
      return new ListenCompiler(program, names).compile(listen);
    }
    Stmt.Keyword keyword = (Stmt.Keyword) node;
    return switch (keyword.word()) {
      case "break" -> jump(keyword, Flow.BREAK);
      case "continue" -> jump(keyword, Flow.CONTINUE);
      case "return" -> returnStatement(keyword);
      default -> CompiledStatement.of(new CommandChecker(names, keyword, maySpawn).check());
    };
  }

  private CompiledStatement declare(Stmt.Declare node) {
    if (node.constant()) {
      locals.define(node.place(), node.name(), ConstantNames.of(node, names));
      return NOTHING;
    }
    Type type = checker.type(node.type());
    Term value =
        node.value() == null
            ? ExpressionChecker.initial(type, node.place())
            : checker.as(type, node.value());
    return Assignments.to(locals.declare(node.place(), node.name(), type), value, node.place());
  }

  /** The name of an action that has no parameters calls it. */
  private CompiledStatement evaluate(Expr node) {
    if (!(node instanceof Expr.Call) && !checker.value(node).type().is(Type.Kind.ACTION)) {
      throw SourceException.expected(node.start(), "a call or an assignment with ':='", "a value");
    }
    return CompiledStatement.of(checker.check(CommandChecker.asCall(node)));
  }

  private CompiledStatement ifStatement(Stmt.If node) {
    CompiledTerm[] conditions = new CompiledTerm[node.conditions().size()];
    CompiledStatement[] branches = new CompiledStatement[conditions.length];
    for (int i = 0; i < conditions.length; i++) {
      conditions[i] = TermCompiler.compile(checker.as(Type.BOOLEAN, node.conditions().get(i)));
      branches[i] = compile(node.branches().get(i));
    }
    CompiledStatement otherwise = node.otherwise() == null ? NOTHING : compile(node.otherwise());
    return frame -> {
      for (int i = 0; i < conditions.length; i++) {
        if (Boolean.TRUE.equals(conditions[i].run(frame))) {
          return branches[i].run(frame);
        }
      }
      return otherwise.run(frame);
    };
  }

  private CompiledStatement ifPresent(Stmt.IfPresent node) {
    CompiledTerm[] values = new CompiledTerm[node.bindings().size()];
    int[] slots = new int[values.length];
    CompiledStatement then =
        locals.inBlock(
            () -> {
              for (int i = 0; i < values.length; i++) {
                Stmt.Binding binding = node.bindings().get(i);
                Term term = contentOf(checker.value(binding.value()), node.place());
                values[i] = TermCompiler.compile(term);
                slots[i] =
                    locals.declare(binding.value().start(), binding.name(), term.type()).slot();
              }
              return compile(node.then());
            });
    CompiledStatement otherwise = node.otherwise() == null ? NOTHING : compile(node.otherwise());
    return frame -> {
      for (int i = 0; i < values.length; i++) {
        frame.locals[slots[i]] = values[i].run(frame);
        if (frame.locals[slots[i]] == null) {
          return otherwise.run(frame);
        }
      }
      return then.run(frame);
    };
  }

  /** What an optional holds, or any other value itself. Absent if it is empty or unset. */
  private static Term contentOf(Term term, Place place) {
    return term.type().is(Type.Kind.OPTIONAL)
        ? new Term.Unary(term.type().element(), place, it -> ((OptionalValue) it).value(), term)
        : new Term.Unary(term.type(), place, it -> Values.isUnset(it) ? null : it, term);
  }

  /** A {@code case} or a {@code catch}, with the slot of the variable that it declares. */
  private record Branch(int slot, CompiledStatement body) {}

  private Branch branch(Place place, String variable, Type type, Stmt body) {
    return locals.inBlock(
        () -> new Branch(locals.declare(place, variable, type).slot(), compile(body)));
  }

  private CompiledStatement switchOn(Stmt.Switch node) {
    CompiledTerm subject = TermCompiler.compile(checker.as(Type.ANY, node.subject().value()));
    Map<Type, Branch> branches = new HashMap<>();
    for (Stmt.Case each : node.cases()) {
      Type type = each.type() == null ? Type.ANY : checker.type(each.type());
      Branch branch = branch(each.place(), node.subject().name(), type, each.body());
      if (branches.put(type, branch) != null) {
        throw SourceException.expected(each.place(), "each case once", type + " again");
      }
    }
    return frame -> {
      Object value = requireNonNullElse(subject.run(frame), Values.EMPTY);
      Branch branch = branches.getOrDefault(Values.typeOf(value), branches.get(Type.ANY));
      if (branch == null) {
        throw EvaluationException.expected(
                "CastException", "a type that the switch has a case for", Values.typeOf(value))
            .at(node.place());
      }
      frame.locals[branch.slot] = value;
      return branch.body.run(frame);
    };
  }

  private CompiledStatement whileLoop(Stmt.While node) {
    CompiledTerm condition = TermCompiler.compile(checker.as(Type.BOOLEAN, node.condition()));
    CompiledStatement body = loopBody(node.place(), node.body());
    return frame -> {
      while (Boolean.TRUE.equals(condition.run(frame))) {
        Flow flow = body.run(frame);
        if (flow == Flow.BREAK || flow == Flow.RETURN) {
          return flow == Flow.BREAK ? Flow.NEXT : flow;
        }
      }
      return Flow.NEXT;
    };
  }

  /** The loop uses a variable of that name if there is one, and else declares it. */
  private CompiledStatement forLoop(Stmt.For node) {
    Term sequence = checker.value(node.items());
    if (!sequence.type().is(Type.Kind.SEQUENCE)) {
      throw SourceException.expected(node.items().start(), "a sequence", sequence.type());
    }
    Type element = sequence.type().element();
    Term known = names.value(node.name(), node.place());
    Term.Local item = locals.declare(node.place(), known == null ? node.name() : "", element);
    CompiledStatement assign =
        known == null
            ? NOTHING
            : Assignments.to(
                known, checker.convert(known.type(), item, node.place()), node.place());
    CompiledTerm items = TermCompiler.compile(sequence);
    CompiledStatement body = loopBody(node.place(), node.body());
    return frame -> {
      List<@Nullable Object> all =
          items.run(frame) instanceof Sequence given ? given.parts() : List.of();
      for (int i = 0, size = all.size(); i < Math.min(size, all.size()); i++) {
        frame.locals[item.slot()] = all.get(i);
        assign.run(frame);
        Flow flow = body.run(frame);
        if (flow == Flow.BREAK || flow == Flow.RETURN) {
          return flow == Flow.BREAK ? Flow.NEXT : flow;
        }
      }
      return Flow.NEXT;
    };
  }

  private CompiledStatement loopBody(Place place, Stmt node) {
    loops++;
    CompiledStatement body = compile(node);
    loops--;
    int cost = node instanceof Stmt.Block block ? 1 + block.statements().size() : 1;
    return frame -> {
      try {
        frame.meter().spend(cost);
      } catch (EvaluationException e) {
        throw e.at(place);
      }
      return body.run(frame);
    };
  }

  private CompiledStatement jump(Stmt.Keyword node, Flow flow) {
    if (loops == 0) {
      throw SourceException.expected(node.place(), "a loop around '" + node.word() + "'", "none");
    }
    return frame -> flow;
  }

  private CompiledStatement returnStatement(Stmt.Keyword node) {
    boolean bare = node.operands().isEmpty();
    if (bare != result.is(Type.Kind.NOTHING)) {
      throw SourceException.expected(
          node.place(),
          (bare ? result : "nothing") + " after 'return'",
          bare ? "nothing" : "a value");
    }
    CompiledTerm value =
        bare ? frame -> null : TermCompiler.compile(checker.as(result, node.operands().get(0)));
    return frame -> {
      frame.result = value.run(frame);
      return Flow.RETURN;
    };
  }

  private CompiledStatement tryCatch(Stmt.Try node) {
    CompiledStatement body = compile(node.body());
    Type type = checker.type(node.type());
    if (!type.equals(Program.BUILT_IN.type(Program.EXCEPTION))) {
      throw SourceException.expected(node.type().place(), Program.EXCEPTION, type);
    }
    Branch handler = branch(node.place(), node.name(), type, node.handler());
    return frame -> {
      try {
        return body.run(frame);
      } catch (EvaluationException e) {
        if (!e.isCatchable()) {
          throw e;
        }
        frame.meter().spend(CommandChecker.COST_OF_THROW);
        frame.locals[handler.slot] =
            new EventValue(
                type.event(), new Object[] {e.problem(), e.kind(), e.place().toString()});
        return handler.body.run(frame);
      }
    };
  }
}
