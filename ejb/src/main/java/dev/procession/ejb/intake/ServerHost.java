package dev.procession.ejb.intake;

import dev.procession.api.chain.Message;
import dev.procession.api.chain.Receipt;
import dev.procession.api.chain.Setup;
import dev.procession.api.chain.Transport;
import dev.procession.ejb.catalog.Plugins;
import dev.procession.ejb.delivery.ChainRows;
import dev.procession.ejb.intake.jms.JmsTransport;
import dev.procession.ejb.node.Clock;
import dev.procession.ejb.node.Nodes;
import dev.procession.ejb.store.Database;
import dev.procession.engine.chain.Chain;
import dev.procession.engine.chain.ChainHost;
import jakarta.jms.ConnectionFactory;
import java.util.List;
import java.util.concurrent.ThreadFactory;

/** What this server is to its chains. */
record ServerHost(
    ChainIntake intake,
    Database database,
    ConnectionFactory broker,
    Plugins jars,
    Clock clock,
    Nodes nodes,
    ThreadFactory threads)
    implements ChainHost {
  @Override
  public Receipt store(Chain chain, List<Message> messages) {
    return intake.store(chain, messages);
  }

  @Override
  public void subscribe(String chain, List<String> channels) {
    database.run(sql -> new ChainRows(sql).put(chain, Chain.Maker.MANAGER, "{}", channels));
  }

  @Override
  public void destroyed(String chain) {
    database.run(sql -> new ChainRows(sql).forget(chain));
  }

  @Override
  public Transport jmsTransport(Setup setup) {
    return new JmsTransport(setup, broker, plugins(), clock);
  }

  @Override
  public ClassLoader plugins() {
    return jars.scan();
  }

  @Override
  public boolean leads() {
    return nodes.leads();
  }
}
