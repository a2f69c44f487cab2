package dev.procession.engine.language.syntax;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;

/** Builds a file's declarations and statements from the parser's contexts. */
final class UnitReader {
  private final ExprReader reader;
  private final List<Remark> remarks = new ArrayList<>();
  private final List<SourceUnit.Declaration> declarations = new ArrayList<>();

  UnitReader(Source source) {
    reader = new ExprReader(source);
  }

  SourceUnit read(EplParser.ProgramContext node) {
    String prefix = node.qualified() == null ? "" : ExprReader.name(node.qualified()) + ".";
    List<TypeName> usings = new ArrayList<>();
    for (ParserRuleContext child : node.getRuleContexts(ParserRuleContext.class)) {
      if (child instanceof EplParser.UsingContext using) {
        var name = using.qualified();
        usings.add(new TypeName(reader.place(name), ExprReader.name(name), List.of(), null));
      } else if (child instanceof EplParser.EventContext event) {
        declareEvent(prefix, event);
      } else if (child instanceof EplParser.MonitorContext monitor) {
        String inner = prefix + ExprReader.name(monitor.name()) + ".";
        monitor.event().forEach(event -> declareEvent(inner, event));
        declare(prefix, monitor.name(), true, monitor.member(), monitor.annotation());
      }
    }
    return new SourceUnit(prefix, usings, declarations, remarks);
  }

  private void declareEvent(String prefix, EplParser.EventContext event) {
    declare(prefix, event.name(), false, event.member(), event.annotation());
  }

  private void declare(
      String prefix,
      EplParser.NameContext name,
      boolean isMonitor,
      List<EplParser.MemberContext> members,
      List<EplParser.AnnotationContext> annotations) {
    List<Stmt.Declare> variables = new ArrayList<>();
    List<SourceUnit.ActionDeclaration> actions = new ArrayList<>();
    for (var member : members) {
      if (member instanceof EplParser.VariableMemberContext it) {
        variables.add(variable(it.constant != null, it.type(), it.name(), it.expression()));
      } else if (member instanceof EplParser.ActionMemberContext it) {
        actions.add(
            new SourceUnit.ActionDeclaration(
                reader.place(it.name()),
                ExprReader.name(it.name()),
                it.shared != null,
                it.parameter().stream()
                    .map(each -> variable(false, each.type(), each.name(), null))
                    .toList(),
                it.type() == null ? null : reader.type(it.type()),
                block(it.block())));
      }
    }
    declarations.add(
        new SourceUnit.Declaration(
            reader.place(name),
            prefix + ExprReader.name(name),
            isMonitor,
            variables,
            actions,
            annotations.stream().map(this::annotation).toList()));
  }

  private Annotation annotation(EplParser.AnnotationContext node) {
    Map<String, List<String>> settings = new HashMap<>();
    for (var setting : node.setting()) {
      List<String> values =
          settings.computeIfAbsent(
              setting.name() == null ? "" : ExprReader.name(setting.name()),
              unused -> new ArrayList<>());
      for (var value :
          setting.arguments() == null
              ? Stream.ofNullable(setting.expression()).toList()
              : setting.arguments().expression()) {
        values.add(
            reader.expression(value) instanceof Expr.Literal literal
                ? literal.value().toString()
                : value.getText());
      }
    }
    return new Annotation(reader.place(node), ExprReader.name(node.qualified()), settings);
  }

  private Stmt.Declare variable(
      boolean constant,
      EplParser.TypeContext type,
      EplParser.NameContext name,
      EplParser.@Nullable ExpressionContext value) {
    return new Stmt.Declare(
        reader.place(name),
        constant,
        reader.type(type),
        ExprReader.name(name),
        value == null ? null : reader.expression(value));
  }

  private Stmt block(EplParser.BlockContext node) {
    return block(node.statement());
  }

  private Stmt block(List<EplParser.StatementContext> nodes) {
    List<Stmt> statements = new ArrayList<>();
    for (var node : nodes) {
      if (node instanceof EplParser.DeclareStatementContext it) {
        Stmt.Declare variable =
            variable(it.constant != null, it.type(), it.name(), it.expression());
        statements.add(variable);
        if (it.listen() != null) {
          statements.add(listen(it.listen(), new Expr.Name(variable.place(), variable.name())));
        }
      } else if (!(node instanceof EplParser.EmptyStatementContext)) {
        statements.add(statement(node));
      }
    }
    return new Stmt.Block(statements);
  }

  private Stmt alone(EplParser.StatementContext node) {
    return node instanceof EplParser.BlockStatementContext it
        ? block(it.block())
        : block(List.of(node));
  }

  private Stmt statement(EplParser.StatementContext node) {
    Place place = reader.place(node);
    if (node instanceof EplParser.BlockStatementContext it) {
      return block(it.block());
    } else if (node instanceof EplParser.IfStatementContext it) {
      List<Stmt> blocks = it.block().stream().map(this::block).toList();
      int count = it.expression().size();
      return new Stmt.If(
          reader.expressions(it.expression()),
          blocks.subList(0, count),
          blocks.size() > count ? blocks.get(count) : null);
    } else if (node instanceof EplParser.IfPresentStatementContext it) {
      return new Stmt.IfPresent(
          place,
          it.binding().stream().map(each -> binding(each.expression(), each.name())).toList(),
          block(it.block()),
          it.statement() == null ? null : alone(it.statement()));
    } else if (node instanceof EplParser.SwitchStatementContext it) {
      return new Stmt.Switch(
          place,
          it.binding() == null
              ? binding(it.expression(), it.name())
              : binding(it.binding().expression(), it.binding().name()),
          it.switchCase().stream().map(this::switchCase).toList());
    } else if (node instanceof EplParser.WhileStatementContext it) {
      return new Stmt.While(place, reader.expression(it.expression()), block(it.block()));
    } else if (node instanceof EplParser.ForStatementContext it) {
      return new Stmt.For(
          place, ExprReader.name(it.name()), reader.expression(it.expression()), block(it.block()));
    } else if (node instanceof EplParser.TryStatementContext it) {
      return new Stmt.Try(
          place,
          block(it.block(0)),
          reader.type(it.type()),
          ExprReader.name(it.name()),
          block(it.block(1)));
    } else if (node instanceof EplParser.ListenStatementContext it) {
      return listen(it.listen(), null);
    } else if (node instanceof EplParser.PlainStatementContext it) {
      return new Stmt.Keyword(place, it.word.getText(), reader.expressions(it.expression()));
    }
    var it = (EplParser.ExpressionStatementContext) node;
    Expr first = reader.expression(it.expression(0));
    if (it.listen() != null) {
      return listen(it.listen(), first);
    }
    return it.expression().size() == 1
        ? new Stmt.Evaluate(first)
        : new Stmt.Assign(first, reader.expression(it.expression(1)));
  }

  private Stmt.Case switchCase(EplParser.SwitchCaseContext node) {
    return new Stmt.Case(
        reader.place(node),
        node.type() == null ? null : reader.type(node.type()),
        block(node.block()));
  }

  /** Without {@code as}, a variable keeps its name and anything else has none. */
  private Stmt.Binding binding(
      EplParser.ExpressionContext node, EplParser.@Nullable NameContext name) {
    Expr value = reader.expression(node);
    return new Stmt.Binding(
        value,
        name != null ? ExprReader.name(name) : value instanceof Expr.Name own ? own.name() : "");
  }

  private Stmt listen(EplParser.ListenContext node, @Nullable Expr target) {
    EventExpr expression = new EventExprReader(reader, remarks).read(node.pattern());
    if (node.stray != null) {
      remarks.add(
          new Remark(
              reader.place(node.stray),
              true,
              "This ';' is ignored: the block after it is the listener's action"));
    }
    return new Stmt.Listen(
        reader.place(node.on),
        expression,
        node.stray != null ? block(node.block()) : alone(node.statement()),
        target,
        node.annotation().stream().map(this::annotation).toList());
  }
}
