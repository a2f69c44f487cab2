package dev.procession.web.openapi;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.reflect.ClassPath;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ApiDocumentTest {
  private final JsonNode document;

  ApiDocumentTest() throws IOException {
    ClassPath classes = ClassPath.from(getClass().getClassLoader());
    document =
        ApiDocument.of(
            classes.getTopLevelClassesRecursive("dev.procession.web").stream()
                .map(ClassPath.ClassInfo::load));
  }

  @Test
  void everyOperationHasASummaryAndEveryNameLeadsSomewhere() {
    assertThat(document.findParents("responses")).allMatch(operation -> operation.has("summary"));
    assertThat(document.findValuesAsText("$ref"))
        .allMatch(pointer -> document.at(pointer.substring(1)).isObject());
    // A schema lacks its type if its x-records name no record that a route returns.
    assertThat(document.at("/components/schemas").properties())
        .allMatch(schema -> schema.getValue().has("type"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Summary | events     | {"type":"integer"}
          Kpi     | status     | {"enum":["good","warning","bad",null]}
          Kpi     | groups     | {"type":"object","additionalProperties":{"type":["number","null"]}}
          Alert   | status     | {"enum":["open","acknowledged","resolved","withdrawn"]}
          """)
  void aPropertyFollowsItsRecordUnlessTheYamlGivesIt(String schema, String name, String json) {
    assertThat(document.at("/components/schemas/" + schema + "/properties/" + name))
        .hasToString(json);
  }
}
