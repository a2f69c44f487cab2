package dev.procession.web.kpi;

/** A field of the editor that can be filled wrongly. */
enum EditorField {
  OF("of", "Of"),
  FORMULA("is", "Formula"),
  EXPLORE("title", "The view from Explore"),
  CONDITION("compared", "Only where"),
  EXPRESSION("where", "Expression"),
  BY("by", "Break it down by"),
  AT("at", "Instances count when"),
  TARGET("target", "Target"),
  LIMIT("limit", "Off target only beyond"),
  ALERT("alert", "Raise an alert");

  /** The name of its control in the form. */
  final String control;

  final String label;

  EditorField(String control, String label) {
    this.control = control;
    this.label = label;
  }
}
