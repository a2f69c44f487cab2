package dev.procession.engine.language.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A file of EPL as written.
 *
 * @param prefix the package and a dot, or empty
 * @param declarations the events and monitors; an event inside a monitor comes before it
 */
public record SourceUnit(
    String prefix, List<TypeName> usings, List<Declaration> declarations, List<Remark> remarks) {
  /** An event or a monitor, with its full name. */
  public record Declaration(
      Place place,
      String name,
      boolean isMonitor,
      List<Stmt.Declare> variables,
      List<ActionDeclaration> actions,
      List<Annotation> annotations) {}

  /** An action. */
  public record ActionDeclaration(
      Place place,
      String name,
      boolean isStatic,
      List<Stmt.Declare> parameters,
      @Nullable TypeName result,
      Stmt body) {}
}
