package dev.procession.ear;

import static dev.procession.ear.stack.Databases.execute;
import static dev.procession.ear.stack.Databases.migrate;
import static dev.procession.ear.stack.Databases.texts;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.procession.bench.rig.Rig;
import dev.procession.cli.server.Server;
import dev.procession.cli.server.ServerSettings;
import dev.procession.ear.stack.Databases;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class SchemaIT {
  private static final String HISTORY = "SELECT h::text FROM flyway_schema_history h";
  private static Databases databases;

  @BeforeAll
  static void startPostgreSql() throws IOException {
    databases = new Databases();
  }

  @AfterAll
  static void stopPostgreSql() throws IOException {
    databases.close();
  }

  @Test
  void aServerRefusesADatabaseOfANewerReleaseInOneLineAndChangesNothing() throws Exception {
    migrate(databases.own());
    execute(
        databases.own(),
        """
        INSERT INTO flyway_schema_history
        VALUES (9999, '9999', 'later', 'SQL', 'V9999__later.sql', 1, 'procession', now(), 1, true)
        """);
    List<String> history = texts(databases.own(), HISTORY);
    databases.stop();

    ServerSettings settings = ServerSettings.in(databases.folder()).withJvmOptions(Rig.JVM_OPTIONS);
    try (Server server = new Server(settings, note -> {})) {
      assertThatThrownBy(server::start)
          .message()
          .hasLineCount(1)
          .contains("written by a newer Procession", "schema version 9999")
          .doesNotContain("Exception");
      assertThat(texts(server.database(), HISTORY)).isEqualTo(history);
      assertThat(texts(server.database(), "SELECT name FROM user_account")).isEmpty();
    } finally {
      databases.start();
    }
  }

  @Test
  void aDatabaseOfAnEditedMigrationIsRefused() throws Exception {
    String url = databases.create();
    migrate(url);
    execute(url, "UPDATE flyway_schema_history SET checksum = checksum # 1 WHERE version = '1'");

    assertThatThrownBy(() -> migrate(url)).hasMessageContaining("schema version 1 differs");
  }

  @Test
  void nodesThatStartAtOnceMigrateAnEmptyDatabaseOnce() throws Exception {
    String url = databases.create();
    Callable<List<String>> node =
        () -> {
          migrate(url);
          return texts(url, "SELECT revision FROM connectivity");
        };

    ExecutorService nodes = Executors.newCachedThreadPool();
    for (Future<List<String>> seen : nodes.invokeAll(Collections.nCopies(4, node))) {
      assertThat(seen.get()).containsExactly("0");
    }
    nodes.shutdown();
    assertThat(texts(url, "SELECT version FROM flyway_schema_history"))
        .contains("1")
        .doesNotHaveDuplicates();
  }
}
