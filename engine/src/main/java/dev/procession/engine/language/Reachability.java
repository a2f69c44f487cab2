package dev.procession.engine.language;

import dev.procession.engine.language.syntax.Expr;
import dev.procession.engine.language.syntax.Stmt;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds whether control can get past a statement. */
final class Reachability {
  private static final Set<String> FINAL_WORDS = Set.of("return", "throw", "die");

  private Reachability() {}

  static boolean mayReachEnd(@Nullable Stmt node) {
    if (node instanceof Stmt.Block block) {
      return block.statements().stream().allMatch(Reachability::mayReachEnd);
    } else if (node instanceof Stmt.Keyword keyword) {
      return !FINAL_WORDS.contains(keyword.word());
    } else if (node instanceof Stmt.While loop) {
      return !(loop.condition() instanceof Expr.Literal literal && literal.value().equals(true))
          || mayBreak(loop.body());
    }
    List<@Nullable Stmt> branches = branches(node);
    return branches.isEmpty() || branches.stream().anyMatch(Reachability::mayReachEnd);
  }

  private static boolean mayBreak(@Nullable Stmt node) {
    return (node instanceof Stmt.Keyword keyword && keyword.word().equals("break"))
        || (node instanceof Stmt.Block block ? block.statements() : branches(node))
            .stream().anyMatch(Reachability::mayBreak);
  }

  /** The ways through a statement that chooses. Null is a way that does nothing. */
  private static List<@Nullable Stmt> branches(@Nullable Stmt node) {
    List<@Nullable Stmt> branches = new ArrayList<>();
    if (node instanceof Stmt.If choice) {
      branches.addAll(choice.branches());
      branches.add(choice.otherwise());
    } else if (node instanceof Stmt.IfPresent present) {
      branches.add(present.then());
      branches.add(present.otherwise());
    } else if (node instanceof Stmt.Switch choice) {
      choice.cases().forEach(each -> branches.add(each.body()));
    } else if (node instanceof Stmt.Try attempt) {
      branches.add(attempt.body());
      branches.add(attempt.handler());
    }
    return branches;
  }
}
