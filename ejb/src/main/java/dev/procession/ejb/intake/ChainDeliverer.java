package dev.procession.ejb.intake;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Throwables;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.procession.api.chain.Message;
import dev.procession.api.chain.Rejected;
import dev.procession.ejb.delivery.ChainRows;
import dev.procession.ejb.delivery.Deliverer;
import dev.procession.ejb.store.UnavailableException;
import dev.procession.engine.chain.Chain;
import dev.procession.engine.chain.HostForm;
import dev.procession.engine.chain.HostSettings;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletionException;

/**
 * Sends the outbox through chains. A batch fails as a whole, so after a failure it sends one
 * message at a time and then doubles that: a flaky peer still sees progress, and a bad message is
 * found. A batch takes about a second at most, so that progress is noted as often.
 */
@Singleton
class ChainDeliverer implements Deliverer {
  private static final int MOST_AT_ONCE = 512;

  /** How often one message may fail for another reason than an absent peer. */
  private static final int MOST_FAULTS = 3;

  private final RunningChains chains;
  private final Cache<Chain, Window> windows = CacheBuilder.newBuilder().weakKeys().build();

  private record Window(int size, int faults) {}

  @Inject
  ChainDeliverer(RunningChains chains) {
    this.chains = chains;
  }

  @Override
  public String kind() {
    return ChainRows.KIND;
  }

  @Override
  public int capacity() {
    return MOST_AT_ONCE;
  }

  @Override
  public boolean neverGivesUp() {
    return true;
  }

  @Override
  public Optional<List<String>> inReach() {
    return Optional.of(chains.all().stream().filter(Chain::isStarted).map(Chain::id).toList());
  }

  @Override
  public int deliver(String address, List<String> events) throws IOException {
    Chain chain = chains.find(address).filter(chains::isCurrent).orElse(null);
    if (chain == null) {
      return 0;
    }
    Window window = requireNonNullElse(windows.getIfPresent(chain), new Window(1, 0));
    List<Message> batch = events.stream().limit(window.size).map(HostForm::outbound).toList();
    long begun = System.nanoTime();
    try {
      chain.send(batch).join();
    } catch (CompletionException | CancellationException e) {
      Throwable cause = requireNonNullElse(e.getCause(), e);
      boolean outage =
          !chain.isStarted()
              || Throwables.getCausalChain(cause).stream()
                  .anyMatch(
                      each -> each instanceof IOException || each instanceof UnavailableException);
      int faults = outage || batch.size() > 1 ? 0 : window.faults + 1;
      windows.put(chain, new Window(1, faults));
      if (faults < MOST_FAULTS) {
        throw new IOException(Rejected.reasonOf(cause), cause);
      }
      chain.keep(new Rejected(batch.get(0), cause, HostSettings.NAME, true)).join();
    }
    long inASecond = batch.size() * 1_000_000_000L / Math.max(1, System.nanoTime() - begun);
    int size = (int) Math.max(1, Math.min(inASecond, Math.min(MOST_AT_ONCE, 2 * batch.size())));
    windows.put(chain, new Window(size, 0));
    return batch.size();
  }
}
