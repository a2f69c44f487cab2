package dev.procession.engine.language.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement as written. */
public sealed interface Stmt {

  record Block(List<Stmt> statements) implements Stmt {}

  /** An {@code if} with its {@code else if}s: one branch for each condition. */
  record If(List<Expr> conditions, List<Stmt> branches, @Nullable Stmt otherwise) implements Stmt {}

  record IfPresent(Place place, List<Binding> bindings, Stmt then, @Nullable Stmt otherwise)
      implements Stmt {}

  record Switch(Place place, Binding subject, List<Case> cases) implements Stmt {}

  record While(Place place, Expr condition, Stmt body) implements Stmt {}

  record For(Place place, String name, Expr items, Stmt body) implements Stmt {}

  record Try(Place place, Stmt body, TypeName type, String name, Stmt handler) implements Stmt {}

  /** An {@code on}, whose listener is assigned to {@code target} if there is one. */
  record Listen(
      Place place,
      EventExpr expression,
      Stmt body,
      @Nullable Expr target,
      List<Annotation> annotations)
      implements Stmt {}

  /** A keyword and up to two expressions, such as {@code send e to c}. */
  record Keyword(Place place, String word, List<Expr> operands) implements Stmt {}

  record Declare(Place place, boolean constant, TypeName type, String name, @Nullable Expr value)
      implements Stmt {}

  record Assign(Expr target, Expr value) implements Stmt {}

  record Evaluate(Expr call) implements Stmt {}

  /** A value and the name that it has inside a statement. */
  record Binding(Expr value, String name) {}

  /** A {@code case}, or without a type the {@code default}. */
  record Case(Place place, @Nullable TypeName type, Stmt body) {}
}
