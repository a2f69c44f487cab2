package dev.procession.ejb.work;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.procession.bench.rig.Rig;
import dev.procession.ear.stack.Databases;
import dev.procession.ejb.catalog.Catalog;
import dev.procession.ejb.operations.removal.Deletions;
import dev.procession.ejb.operations.reporting.ReportingViews;
import dev.procession.ejb.store.Database;
import dev.procession.ejb.store.Precondition;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(ManualNode.Extension.class)
class ReportingViewsIT {
  private static final String AMOUNT = "amount: {type: decimal, set: {Placed: '19.90'}}";
  private static final String REGION = "region: {type: string, set: {Placed: '\"North\"'}}";
  private static final String VIEWS =
      "SELECT viewname FROM pg_views WHERE schemaname = 'reporting' ORDER BY 1";

  private ManualNode node;
  private String role;
  private String reporter;

  /** Makes the user with the statements of the manual. */
  @BeforeEach
  void placeAnOrderAndMakeAReporter(ManualNode node) throws Exception {
    this.node = node;
    node.store("Placed", "A");
    node.work();
    deploy(AMOUNT);
    String owner = node.texts("SELECT current_user").get(0);
    role = "reporter_of_" + owner;
    Matcher grants =
        Pattern.compile("CREATE ROLE[^`]*")
            .matcher(Files.readString(Rig.inCheckout("docs/reporting.md")));
    assertThat(grants.find()).isTrue();
    asSuperuser(grants.group().replace("procession", owner).replace("reporter", role));
    asSuperuser("CREATE SCHEMA own AUTHORIZATION " + role);
    reporter = node.url().replaceFirst("\\?.*", "?user=" + role + "&password=A-LONG-RANDOM-TEXT");
  }

  private void asSuperuser(String sql) throws SQLException {
    Databases.execute(node.superuserUrl(), sql);
  }

  private void deploy(String... metrics) throws Exception {
    node.deploy("events: {Placed: {}}\nmetrics:\n  " + String.join("\n  ", metrics));
    while (!node.get(Database.class).call(node.get(Catalog.class)::building).isEmpty()) {
      node.step(node.get(GenerationBuilder.class)::step);
    }
    follow();
  }

  private void follow() {
    node.get(ReportingViews.class).step();
  }

  private List<String> report(String query) throws SQLException {
    return Databases.texts(reporter, query);
  }

  private List<String> columns() throws SQLException {
    return report(
        """
        SELECT column_name || ' ' || udt_name FROM information_schema.columns
        WHERE table_schema = 'reporting' AND table_name = 'orders' ORDER BY ordinal_position
        """);
  }

  @Test
  void aViewHasTheBuiltInColumnsAndTheModelsValuesWithTheirTypes() throws Exception {
    String tooLong = "ü".repeat(40);
    deploy(
        "Amount: {type: integer, set: {Placed: '7'}}",
        AMOUNT,
        "status: {type: boolean, set: {Placed: 'true'}}",
        "placed: {type: time, set: {Placed: event.time}}",
        tooLong + "1: {type: float, set: {Placed: '0.5'}}",
        tooLong + "2: {type: string, is: instance}");

    assertThat(String.join(", ", columns()))
        .matches(
            "instance text, procession:status text, started timestamptz, ended timestamptz,"
                + " latest timestamptz, events int8, Amount int8,"
                + " amount numeric, status bool, placed timestamptz,"
                + " ü{27}_\\w{8} float8, ü{27}_\\w{8} text, duration numeric, span numeric");
    assertThat(report("SELECT o::text FROM reporting.orders o").get(0))
        .matches("\\(A,running,(\"2026-03-02 [^\"]+\"),,\\1,1,7,19\\.90?,t,\\1,0\\.5,A,,0\\)");
  }

  @Test
  void theReporterReadsNewProcessesOfAnyNameAndNothingElse() throws Exception {
    List<String> names = List.of("Orders", "a\"; DROP TABLE event; --?'{x}%s\\", "x".repeat(70));
    for (String name : names) {
      node.get(Database.class).call(sql -> node.get(Catalog.class).create(sql, name));
    }
    follow();

    assertThat(report(VIEWS)).hasSize(4).contains(names.get(0), names.get(1));
    assertThat(report("SELECT count(*) FROM reporting.\"Orders\"")).containsExactly("0");
    assertThat(
            report(
                """
                SELECT relname FROM pg_class WHERE relnamespace = 'public'::regnamespace
                  AND has_table_privilege(oid, 'SELECT, INSERT, UPDATE, DELETE, TRUNCATE')
                """))
        .isEmpty();
    assertThatThrownBy(() -> Databases.execute(reporter, "DELETE FROM reporting.orders"))
        .hasMessageContaining("cannot delete from view");
  }

  @Test
  void aGrantOfOneViewOutlivesANewVersion() throws Exception {
    asSuperuser("DROP OWNED BY %1$s; GRANT USAGE ON SCHEMA reporting TO %1$s".formatted(role));
    asSuperuser("GRANT SELECT ON reporting.orders TO " + role);

    deploy(REGION);

    assertThat(report("SELECT region FROM reporting.orders")).containsExactly("North");
  }

  @Test
  void aLongReportHoldsUpOnlyTheChangeOfItsView() throws Exception {
    try (Connection reading = DriverManager.getConnection(reporter)) {
      reading.setAutoCommit(false);
      reading.createStatement().execute("SELECT * FROM reporting.orders");

      deploy("amount: {type: string, set: {Placed: '\"much\"'}}");
      node.store("Placed", "B");
      node.work();

      assertThat(report("SELECT concat(instance, amount) FROM reporting.orders"))
          .containsExactlyInAnyOrder("A", "B");
    }
    Rig.await(
        "the new type",
        () -> {
          follow();
          return node.texts("SELECT amount FROM reporting.orders").contains("much");
        });
  }

  @Test
  void aUsersOwnViewOutlivesVersionsAndTheProcess() throws Exception {
    String mine = "SELECT concat(instance, round(amount)) FROM own.mine";
    Databases.execute(reporter, "CREATE VIEW own.mine AS SELECT * FROM reporting.orders");

    deploy(REGION, AMOUNT);
    assertThat(columns()).endsWith("span numeric", "region text");
    assertThat(report(VIEWS)).containsExactly("orders");
    assertThat(report(mine)).containsExactly("A20");

    deploy(REGION);
    assertThat(columns()).contains("region text").doesNotContain("amount numeric");
    assertThat(report(mine)).containsExactly("A");

    node.get(Deletions.class).delete(node.shown().processId(), Precondition.NONE, "admin");
    follow();
    assertThat(report(mine)).isEmpty();
    assertThat(report(VIEWS)).singleElement().asString().startsWith("retired_");

    Databases.execute(reporter, "DROP VIEW own.mine");
    follow();
    assertThat(report(VIEWS)).isEmpty();
  }

  @Test
  void aMigrationCanRetypeAColumnUnderAllViews() throws Exception {
    Databases.execute(reporter, "CREATE VIEW own.mine AS SELECT * FROM reporting.orders");
    String before = node.texts("SELECT pg_get_viewdef('shown_instance')").get(0);

    Databases.execute(
        node.url(),
        """
        CREATE OR REPLACE VIEW shown_instance AS
        SELECT 0 AS process, '' COLLATE "C" AS id, '' AS status, now() AS started, now() AS ended,
          now() AS latest, 0::bigint AS events, '{}'::jsonb AS "values";
        ALTER TABLE instance ALTER events TYPE numeric;
        CREATE OR REPLACE VIEW shown_instance AS
        """
            + before.replace("i.events", "i.events::bigint"));

    assertThat(report("SELECT events FROM own.mine")).containsExactly("1");
  }
}
