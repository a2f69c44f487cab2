package dev.procession.flowable;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.procession.emitter.EventSink;
import dev.procession.emitter.connector.BpmnEngine;
import dev.procession.emitter.connector.ConnectorBehaviour;
import dev.procession.emitter.connector.ConnectorSettings;
import javax.sql.DataSource;
import org.flowable.engine.impl.cfg.StandaloneInMemProcessEngineConfiguration;
import org.flowable.spring.SpringProcessEngineConfiguration;
import org.h2.jdbcx.JdbcConnectionPool;
import org.joda.time.DateTime;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

class FlowableConnectorTest extends ConnectorBehaviour {
  private final DataSource database = JdbcConnectionPool.create("jdbc:h2:mem:engine", "sa", "");
  private final DataSourceTransactionManager transactions =
      new DataSourceTransactionManager(database);

  @Override
  protected void inTransaction(Runnable work) {
    new TransactionTemplate(transactions).executeWithoutResult(status -> work.run());
  }

  @Override
  protected BpmnEngine build(EventSink sink, ConnectorSettings settings) {
    var configuration = new SpringProcessEngineConfiguration();
    configuration.setDataSource(database);
    configuration.setTransactionManager(transactions);
    configuration.setDatabaseSchemaUpdate("true");
    configuration.setDisableIdmEngine(true);
    configuration.setDisableEventRegistry(true);
    configuration.addConfigurator(new FlowableConnector(sink, settings));
    return new FlowableEngine(configuration.buildProcessEngine());
  }

  @Test
  void aJsonVariableTravelsAsAStructure() {
    var address = JsonNodeFactory.instance.objectNode().put("floor", 3);

    assertThat(dataOfSetting("address", address).at("/address/floor").asInt()).isEqualTo(3);
  }

  @Test
  void aJodaTimeTravelsAsATime() {
    assertThat(dataOfSetting("due", new DateTime(1_000L)).path("due").asText())
        .isEqualTo("1970-01-01T00:00:01Z");
  }

  @Test
  void anEngineWithoutHistoryIsRefused() {
    var configuration = new StandaloneInMemProcessEngineConfiguration();
    configuration.setHistory("none");
    configuration.addConfigurator(new FlowableConnector(event -> true));

    assertThatThrownBy(configuration::buildProcessEngine)
        .hasMessageContaining("'activity' or above");
  }
}
