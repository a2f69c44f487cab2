package dev.procession.ejb.operations.reporting;

import static java.util.stream.Collectors.joining;

import dev.procession.ejb.catalog.ProcessState;
import dev.procession.engine.field.Column;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** What the view of a process ought to be, under the model that readers see. */
record ViewDefinition(int process, String name, List<Output> columns) {
  /** PostgreSQL's limit. */
  private static final int MOST_COLUMNS = 1600;

  private static final String TIME = "timestamp with time zone";
  private static final List<Output> BUILT_IN =
      List.of(
          new Output("instance", "text", "id"),
          new Output("status", "text", "status"),
          new Output("started", TIME, "started"),
          new Output("ended", TIME, "ended"),
          new Output("latest", TIME, "latest"),
          new Output("events", "bigint", "events"));

  /** Leaves out the digits that PostgreSQL would round, and the years that it cannot read. */
  private static final String READABLE_TIME =
      "^(?!0000)[0-9]{4}-[0-9]{2}-[0-9]{2}T[0-9]{2}:[0-9]{2}:[0-9]{2}(?:[.][0-9]{1,6})?";

  /** A column of the view. Its type is spelled as by {@code format_type}. */
  record Output(String name, String type, String expression) {
    String declaration() {
      return name + " " + type;
    }
  }

  static ViewDefinition of(ProcessState process) {
    List<Column> values = process.shown().model().columns();
    List<Output> columns = new ArrayList<>();
    for (Output builtIn : BUILT_IN) {
      boolean hidden = values.stream().anyMatch(value -> value.name().equals(builtIn.name()));
      String name = hidden ? "procession:" + builtIn.name() : builtIn.name();
      columns.add(new Output(name, builtIn.type(), builtIn.expression()));
    }
    values.stream().limit(MOST_COLUMNS - BUILT_IN.size()).forEach(it -> columns.add(output(it)));
    return new ViewDefinition(process.id(), SqlNames.fitted(process.name()), columns);
  }

  /** Whether it has all these columns, each given as its {@link Output#declaration}. */
  boolean covers(List<String> declarations) {
    return columns.stream().map(Output::declaration).toList().containsAll(declarations);
  }

  /** Its query. It begins with these columns, since replacing a view can only add at its end. */
  String query(List<String> first) {
    return columns.stream()
        .sorted(
            Comparator.comparingInt(
                column -> {
                  int place = first.indexOf(column.declaration());
                  return place < 0 ? first.size() : place;
                }))
        .map(column -> column.expression() + " AS " + SqlNames.quoted(column.name()))
        .collect(joining(", ", "SELECT ", " FROM shown_instance WHERE process = " + process));
  }

  /** A value of another type is null, since a view may outlive the model that it was made for. */
  private static Output output(Column value) {
    String name = SqlNames.fitted(value.name());
    // A model's names hold only letters, digits and underscores.
    String json = "(\"values\" -> '" + value.name() + "')";
    String text = "(\"values\" ->> '" + value.name() + "')";
    String ifOfType = "CASE jsonb_typeof" + json + " WHEN '%s' THEN %s END";
    return switch (value.kind()) {
      case STRING -> new Output(name, "text", text);
      case INTEGER -> {
        String whole = "CASE scale(%1$s::numeric) WHEN 0 THEN %1$s::bigint END".formatted(json);
        yield new Output(name, "bigint", ifOfType.formatted("number", whole));
      }
      case DECIMAL, DURATION ->
          new Output(name, "numeric", ifOfType.formatted("number", json + "::numeric"));
      case FLOAT ->
          new Output(name, "double precision", ifOfType.formatted("number", json + "::float8"));
      case BOOLEAN ->
          new Output(name, "boolean", ifOfType.formatted("boolean", json + "::boolean"));
      case TIME ->
          new Output(
              name,
              TIME,
              "(substring(%s, '%s') || 'Z')::timestamptz".formatted(text, READABLE_TIME));
    };
  }
}
