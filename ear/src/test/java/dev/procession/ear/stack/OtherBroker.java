package dev.procession.ear.stack;

import dev.procession.cli.server.Ports;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import org.apache.activemq.artemis.core.config.Configuration;
import org.apache.activemq.artemis.core.config.impl.ConfigurationImpl;
import org.apache.activemq.artemis.core.server.JournalType;
import org.apache.activemq.artemis.core.server.embedded.EmbeddedActiveMQ;

/**
 * An Artemis in this JVM that has an address before it runs, and keeps its messages in a folder.
 */
public final class OtherBroker {
  private final URI address;
  private final Path folder;
  private EmbeddedActiveMQ broker;

  public OtherBroker(Path folder) throws IOException {
    this.folder = folder;
    address = Ports.free().broker();
  }

  public URI address() {
    return address;
  }

  public void start() throws Exception {
    Configuration settings =
        new ConfigurationImpl()
            .addAcceptorConfiguration("producers", address.toString())
            .setSecurityEnabled(false)
            .setJMXManagementEnabled(false)
            .setJournalType(JournalType.NIO)
            .setMaxDiskUsage(-1);
    settings.setBrokerInstance(folder.toFile());
    broker = new EmbeddedActiveMQ().setConfiguration(settings).start();
  }

  public void stop() throws Exception {
    if (broker != null) {
      broker.stop();
    }
  }
}
