package dev.procession.engine.chain;

import static java.lang.System.Logger.Level.ERROR;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.procession.api.chain.HostSide;
import dev.procession.api.chain.Message;
import dev.procession.api.chain.Plugin;
import dev.procession.api.chain.Receipt;
import dev.procession.api.chain.Rejected;
import dev.procession.api.chain.Transport;
import dev.procession.api.chain.TransportSide;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;

/**
 * Stands between one plug-in and its neighbours in the chain. What the plug-in throws is logged and
 * goes no further: a codec's batch is kept as rejected, and a transport's stays with the host to be
 * sent again. Any thread may call it.
 */
record PluginEntry(Plugin plugin, PluginCall pluginCall, HostEnd hostEnd, BooleanSupplier ended)
    implements HostSide, TransportSide {
  @Override
  public CompletableFuture<Receipt> sendBatchTowardsHost(List<Message> messages) {
    return send(messages, false, () -> ((HostSide) plugin).sendBatchTowardsHost(messages));
  }

  @Override
  public CompletableFuture<Receipt> sendBatchTowardsTransport(List<Message> messages) {
    return send(messages, true, () -> ((TransportSide) plugin).sendBatchTowardsTransport(messages));
  }

  private CompletableFuture<Receipt> send(
      List<Message> messages, boolean outbound, Callable<CompletableFuture<Receipt>> delivery) {
    if (ended.getAsBoolean()) {
      return HostEnd.failedByShutdown();
    }
    try {
      return pluginCall.withClassLoader(delivery);
    } catch (Throwable e) {
      PluginCall.LOG.log(ERROR, pluginCall.description() + " failed on a batch", e);
      if (plugin instanceof Transport) {
        return failedFuture(e);
      }
      String name = plugin.setup().name();
      return hostEnd.sendBatchTowardsHost(
          messages.stream()
              .map(
                  each ->
                      each.payload() == null
                          ? each
                          : new Rejected(each, e, name, outbound).notice())
              .toList());
    }
  }
}
