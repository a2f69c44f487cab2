package dev.procession.engine.language;

import java.util.List;

/** A compiled statement. */
interface CompiledStatement {
  /** Where control goes after a statement. */
  enum Flow {
    NEXT,
    BREAK,
    CONTINUE,
    RETURN
  }

  Flow run(Frame frame);

  static CompiledStatement of(Term term) {
    CompiledTerm code = TermCompiler.compile(term);
    return frame -> {
      code.run(frame);
      return Flow.NEXT;
    };
  }

  static CompiledStatement inOrder(List<CompiledStatement> list) {
    if (list.size() == 1) {
      return list.get(0);
    }
    CompiledStatement[] statements = list.toArray(CompiledStatement[]::new);
    return frame -> {
      for (CompiledStatement statement : statements) {
        Flow flow = statement.run(frame);
        if (flow != Flow.NEXT) {
          return flow;
        }
      }
      return Flow.NEXT;
    };
  }
}
