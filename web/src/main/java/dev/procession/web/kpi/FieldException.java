package dev.procession.web.kpi;

/** What is wrong in the editor. Its message begins with the field's label. */
final class FieldException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  final EditorField field;

  FieldException(EditorField field, String reason) {
    super(field.label + ": " + reason, null, false, false);
    this.field = field;
  }
}
