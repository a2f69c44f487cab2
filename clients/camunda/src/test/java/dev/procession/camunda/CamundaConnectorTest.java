package dev.procession.camunda;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.procession.emitter.EventSink;
import dev.procession.emitter.connector.BpmnEngine;
import dev.procession.emitter.connector.ConnectorBehaviour;
import dev.procession.emitter.connector.ConnectorSettings;
import dev.procession.engine.bpmn.BpmnException;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import javax.sql.DataSource;
import org.camunda.bpm.engine.impl.cfg.StandaloneInMemProcessEngineConfiguration;
import org.camunda.bpm.engine.spring.SpringTransactionsProcessEngineConfiguration;
import org.camunda.bpm.engine.variable.Variables;
import org.camunda.spin.Spin;
import org.camunda.spin.plugin.impl.SpinProcessEnginePlugin;
import org.h2.jdbcx.JdbcConnectionPool;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

class CamundaConnectorTest extends ConnectorBehaviour {
  private final DataSource database = JdbcConnectionPool.create("jdbc:h2:mem:engine", "sa", "");
  private final DataSourceTransactionManager transactions =
      new DataSourceTransactionManager(database);

  @Override
  protected void inTransaction(Runnable work) {
    new TransactionTemplate(transactions).executeWithoutResult(status -> work.run());
  }

  @Override
  protected BpmnEngine build(EventSink sink, ConnectorSettings settings) {
    var configuration = new SpringTransactionsProcessEngineConfiguration();
    configuration.setDataSource(database);
    configuration.setTransactionManager(transactions);
    configuration.setDatabaseSchemaUpdate("true");
    configuration.setCmmnEnabled(false);
    configuration.setDmnEnabled(false);
    configuration.getProcessEnginePlugins().add(new SpinProcessEnginePlugin());
    configuration.getProcessEnginePlugins().add(new CamundaConnector(sink, settings));
    return new CamundaEngine(configuration.buildProcessEngine());
  }

  @Test
  void aJsonVariableTravelsAsAStructure() {
    Object address = Spin.JSON("{\"floor\": 3}");

    assertThat(dataOfSetting("address", address).at("/address/floor").asInt()).isEqualTo(3);
  }

  @Test
  void anObjectThatIsStoredAsJsonTravelsAsThatJson() {
    Object address =
        Variables.objectValue(new HashMap<>(Map.of("floor", 3)))
            .serializationDataFormat("application/json")
            .create();

    assertThat(dataOfSetting("address", address).at("/address/floor").asInt()).isEqualTo(3);
  }

  @Test
  void instancesThatJumpByLinksOrCancelATransactionConform() throws BpmnException, IOException {
    deploy("camunda");
    assertConforming("cancelling", 8);
    assertConforming("links", 3);
  }

  @Test
  void anEngineWithoutHistoryIsRefused() {
    var configuration = new StandaloneInMemProcessEngineConfiguration();
    configuration.setHistory("none");
    configuration.getProcessEnginePlugins().add(new CamundaConnector(event -> true));

    assertThatThrownBy(configuration::buildProcessEngine)
        .hasMessageContaining("'activity' or above");
  }
}
