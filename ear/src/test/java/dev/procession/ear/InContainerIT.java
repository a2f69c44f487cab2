package dev.procession.ear;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.procession.api.Event;
import dev.procession.ejb.intake.Intake;
import dev.procession.ejb.operations.StatusReader;
import dev.procession.ejb.store.Database;
import dev.procession.ejb.work.Lane;
import dev.procession.ejb.work.Scheduler;
import jakarta.enterprise.concurrent.ManageableThread;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.inject.spi.CDI;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSContext;
import jakarta.security.enterprise.AuthenticationStatus;
import jakarta.security.enterprise.authentication.mechanism.http.HttpAuthenticationMechanism;
import jakarta.security.enterprise.authentication.mechanism.http.HttpMessageContext;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.function.BooleanSupplier;
import javax.sql.DataSource;
import org.apache.activemq.artemis.jms.client.ActiveMQDestination;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.arquillian.container.test.api.Testable;
import org.jboss.arquillian.junit5.container.annotation.ArquillianTest;
import org.jboss.shrinkwrap.api.ShrinkWrap;
import org.jboss.shrinkwrap.api.asset.StringAsset;
import org.jboss.shrinkwrap.api.spec.EnterpriseArchive;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.Test;

/** Runs inside the EAR that the build made, as a further web module. */
@ArquillianTest
public class InContainerIT {
  private static final String MODULE =
      "<module><web><web-uri>tests.war</web-uri><context-root>tests</context-root></web></module>";

  /** Every web module of the EAR needs a mechanism, and Arquillian does not sign in. */
  @ApplicationScoped
  public static class NoSignIn implements HttpAuthenticationMechanism {
    @Override
    public AuthenticationStatus validateRequest(
        HttpServletRequest request, HttpServletResponse response, HttpMessageContext context) {
      return context.doNothing();
    }
  }

  @Deployment
  public static EnterpriseArchive application() throws IOException {
    File built = new File(System.getProperty("procession.installation"), "procession.ear");
    WebArchive tests =
        ShrinkWrap.create(WebArchive.class, "tests.war")
            .addClass(InContainerIT.class)
            .addAsWebInfResource(new StringAsset(""), "beans.xml");
    EnterpriseArchive application = ShrinkWrap.createFromZipFile(EnterpriseArchive.class, built);
    try (InputStream in = application.delete("META-INF/application.xml").getAsset().openStream()) {
      String modules = new String(in.readAllBytes(), UTF_8);
      return application
          .setApplicationXML(new StringAsset(modules.replace("<library-d", MODULE + "<library-d")))
          .addAsModule(Testable.archiveToTest(tests));
    }
  }

  @Test
  void aMessageBecomesARowOfTheLogAndAnInstance() throws InterruptedException {
    try (JMSContext jms = bean(ConnectionFactory.class).createContext()) {
      jms.createProducer()
          .setProperty("JMSXGroupID", "A-1")
          .send(
              ActiveMQDestination.createQueue("procession.events"),
              """
              {"specversion": "1.0", "id": "1", "source": "till", "type": "Paid", "ends": true}""");
    }
    await(() -> count("instance WHERE id = 'A-1' AND status = 'completed'") == 1);
    assertEquals(1, count("event WHERE instance = 'A-1' AND events = 1"));
  }

  @Test
  void twoInstancesRunAtOnceOnManagedThreadsAndNeitherRunsTwice() throws Exception {
    try (Connection blocker = holdBackAllCommits()) {
      store("left", "1");
      await(() -> bean(Scheduler.class).lanes().size() == 1);
      store("left", "2");
      store("right", "1");
      await(() -> bean(Scheduler.class).lanes().size() == 2);
      for (Lane lane : bean(Scheduler.class).lanes()) {
        assertEquals(1, lane.items(), "The second event of 'left' waits for the first");
        assertTrue(thread(lane.thread()) instanceof ManageableThread, lane.thread());
      }
      blocker.rollback();
    }
    await(() -> bean(StatusReader.class).read().pending() == 0);
    assertEquals(2, count("instance WHERE (id, events) IN (('left', 2), ('right', 1))"));
  }

  private Connection holdBackAllCommits() throws SQLException {
    Connection connection = bean(DataSource.class).getConnection();
    connection.setAutoCommit(false);
    try (Statement statement = connection.createStatement()) {
      statement.execute("LOCK TABLE instance IN EXCLUSIVE MODE");
    }
    return connection;
  }

  private void store(String instance, String id) {
    bean(Intake.class).store(List.of(Event.of("lanes", id, "Tick").subject(instance).build()));
  }

  private long count(String rows) {
    return bean(Database.class).call(sql -> sql.number("SELECT count(*) FROM " + rows));
  }

  private static <T> T bean(Class<T> type) {
    return CDI.current().select(type).get();
  }

  private static Thread thread(String name) {
    return Thread.getAllStackTraces().keySet().stream()
        .filter(thread -> thread.getName().equals(name))
        .findFirst()
        .orElseThrow();
  }

  private static void await(BooleanSupplier condition) throws InterruptedException {
    for (int tries = 0; !condition.getAsBoolean(); tries++) {
      assertTrue(tries < 2000, "Gave up waiting");
      Thread.sleep(20);
    }
  }
}
