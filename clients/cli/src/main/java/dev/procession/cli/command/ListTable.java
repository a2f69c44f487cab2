package dev.procession.cli.command;

import com.fasterxml.jackson.databind.JsonNode;
import dev.procession.cli.terminal.ResultPrinter;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * How one of the API's lists is shown.
 *
 * @param empty what to say in place of a table with no rows
 */
public record ListTable(String empty, List<String> headings, Function<JsonNode, List<String>> row) {
  public void print(List<JsonNode> items, ResultPrinter output) {
    output.result(
        Map.of("items", items),
        () -> {
          if (items.isEmpty()) {
            output.line("%s", empty);
          } else {
            output.table(Stream.concat(Stream.of(headings), items.stream().map(row)).toList());
          }
        });
  }
}
