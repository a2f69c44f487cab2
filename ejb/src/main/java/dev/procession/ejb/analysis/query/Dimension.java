package dev.procession.ejb.analysis.query;

import static java.util.Objects.requireNonNullElse;

import dev.procession.ejb.analysis.fact.FactRow;
import dev.procession.ejb.analysis.fact.Query;
import dev.procession.engine.kpi.Share;
import java.util.List;

/**
 * What instances or steps are grouped by.
 *
 * @param parts the expressions that tell its members apart. The first is null for the absent one.
 * @param member reads those, and names the member
 */
public record Dimension(List<Query> parts, FactRow.Reader<String> member) {
  static Dimension ofText(Query text) {
    return new Dimension(List.of(text), row -> requireNonNullElse(row.textOrNull(), Share.NONE));
  }

  public static List<Query> partsOf(List<Dimension> dimensions) {
    return dimensions.stream().flatMap(dimension -> dimension.parts().stream()).toList();
  }

  public static FactRow.Reader<List<String>> membersOf(List<Dimension> dimensions) {
    return row -> {
      String[] members = new String[dimensions.size()];
      for (int index = 0; index < members.length; index++) {
        members[index] = dimensions.get(index).member().read(row);
      }
      return List.of(members);
    };
  }
}
