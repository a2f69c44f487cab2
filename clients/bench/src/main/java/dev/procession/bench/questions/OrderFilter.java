package dev.procession.bench.questions;

/** A filter as parameters of the server, and as a condition on the instance rows. */
enum OrderFilter {
  NONE("no filter", "", "true"),
  /** Keeps two in five. */
  VALUE(
      "a value",
      "in=region=North&in=region=South",
      "\"values\" ->> 'region' IN ('North', 'South')"),
  /** Keeps two in five. The model happens to count holds, which spares the reference the states. */
  PATH("a path", "has=Held", "(\"values\" ->> 'holds')::bigint > 0");

  final String words;
  final String parameters;
  final String condition;

  OrderFilter(String words, String parameters, String condition) {
    this.words = words;
    this.parameters = parameters;
    this.condition = condition;
  }

  /** An address, with or without a query, under this filter. */
  String on(String address) {
    return parameters.isEmpty()
        ? address
        : address + (address.contains("?") ? "&" : "?") + parameters;
  }
}
