package dev.procession.engine.chain;

import static java.lang.System.Logger.Level.ERROR;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Lists;
import com.google.common.collect.Ordering;
import dev.procession.api.Event;
import dev.procession.api.chain.Codec;
import dev.procession.api.chain.HostSide;
import dev.procession.api.chain.Message;
import dev.procession.api.chain.Plugin;
import dev.procession.api.chain.Receipt;
import dev.procession.api.chain.Rejected;
import dev.procession.api.chain.Transport;
import dev.procession.engine.chain.codec.Remapping;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/**
 * One chain and its life cycle. Any thread may call it.
 *
 * <pre>
 * HostEnd ⇄ PluginEntry → codec ⇄ PluginEntry → codec ⇄ PluginEntry → transport
 *
 * STARTING ─start─► WAITING ─hostReady─► RUNNING ─shutDown─► STOPPED
 *     └────────────────┴─ a failure ─► DISCONNECTED
 * </pre>
 */
public final class Chain {
  /** Who made a chain. */
  public enum Maker {
    FILE,
    MANAGER,
    MONITOR
  }

  /** Where a chain is in its life cycle. */
  public enum State {
    STARTING,
    WAITING,
    RUNNING,
    DISCONNECTED,
    STOPPED
  }

  /** Constructs the plug-in of one member. */
  interface Factory {

    Plugin construct(ChainDefinition.Member member) throws Exception;
  }

  private static final Duration MAX_SILENCE = Duration.ofSeconds(15);

  private final String id;
  private final Maker maker;
  private final ChainHost host;
  private final HostEnd hostEnd;
  private final List<PluginEntry> entries = new CopyOnWriteArrayList<>();
  private final Set<CompletableFuture<Receipt>> pendingSends = ConcurrentHashMap.newKeySet();
  private final AtomicReference<Receipt> received = new AtomicReference<>(Receipt.EMPTY);
  private final LongAdder sent = new LongAdder();
  private final AtomicInteger storing = new AtomicInteger();
  private volatile long lastStored = System.nanoTime();
  private volatile HostSettings settings = new HostSettings(List.of(), Map.of());
  private volatile State state = State.STARTING;
  private volatile @Nullable String failure;

  Chain(String id, Maker maker, ChainHost host) {
    this.id = id;
    this.maker = maker;
    this.host = host;
    hostEnd = new HostEnd(this::store);
  }

  private Receipt store(List<Message> messages) {
    storing.incrementAndGet();
    try {
      Receipt receipt = host.store(this, messages);
      received.accumulateAndGet(receipt, Receipt::plus);
      return receipt;
    } finally {
      lastStored = System.nanoTime();
      storing.decrementAndGet();
    }
  }

  /** Constructs all members, and then connects them. */
  synchronized void assemble(ChainDefinition definition, PluginClasses classes, Factory factory) {
    settings = definition.host();
    for (ChainDefinition.Member member : definition.members()) {
      String description = member.name() + " of the chain " + id;
      PluginCall pluginCall =
          new PluginCall(member.line(), description, classes.classOf(member.plugin()));
      boolean isLast = member.equals(definition.transport());
      Plugin plugin =
          pluginCall.call(
              "its constructor", () -> checkPosition(factory.construct(member), isLast));
      entries.add(new PluginEntry(plugin, pluginCall, hostEnd, this::hasEnded));
    }
    for (int i = 0; i < entries.size(); i++) {
      entries.get(i).plugin().setHostSide(hostSideOf(i));
      if (entries.get(i).plugin() instanceof Codec codec) {
        codec.setTransportSide(entries.get(i + 1));
      }
    }
  }

  private static Plugin checkPosition(Plugin plugin, boolean isLast) {
    if (isLast != plugin instanceof Transport) {
      throw new ChainException(
          isLast
              ? "Expected a transport as the last member of a chain, but found a codec"
              : "Expected a codec before the last member of a chain, but found a transport");
    }
    return plugin;
  }

  private HostSide hostSideOf(int member) {
    return member == 0 ? hostEnd : entries.get(member - 1);
  }

  synchronized void start() {
    if (state == State.STARTING) {
      entries.forEach(entry -> entry.pluginCall().run("start", entry.plugin()::start));
      state = State.WAITING;
    }
  }

  /** Does nothing unless the state is {@code WAITING}. A failure disconnects the chain. */
  synchronized void hostReady() {
    if (state == State.WAITING) {
      try {
        entries.forEach(entry -> entry.pluginCall().run("hostReady", entry.plugin()::hostReady));
        hostEnd.open(host.threads());
        state = State.RUNNING;
      } catch (ChainException e) {
        disconnect(e);
      }
    }
  }

  synchronized void disconnect(ChainException cause) {
    failure = cause.getMessage();
    PluginCall.LOG.log(ERROR, "The chain %s is disconnected: %s".formatted(id, failure));
    end(State.DISCONNECTED);
  }

  synchronized void shutDown() {
    end(State.STOPPED);
  }

  private void end(State last) {
    if (!hasEnded()) {
      state = last;
      hostEnd.close();
      entries.forEach(entry -> entry.pluginCall().shutDown(entry.plugin()::shutdown));
      pendingSends.forEach(receipt -> receipt.completeExceptionally(HostEnd.shutdownFailure()));
    }
  }

  private boolean hasEnded() {
    return state == State.DISCONNECTED || state == State.STOPPED;
  }

  /** Whether messages may flow. */
  public boolean isStarted() {
    return state == State.WAITING || state == State.RUNNING;
  }

  /** Sends a batch out. The future completes at the latest when the chain ends. */
  public CompletableFuture<Receipt> send(List<Message> messages) {
    return sendFrom(0, messages);
  }

  // The inner future's outcome is passed to the one returned, and futures compare by identity.
  @SuppressWarnings({"FutureReturnValueIgnored", "CollectionUndefinedEquality"})
  private CompletableFuture<Receipt> sendFrom(int member, List<Message> messages) {
    CompletableFuture<Receipt> receipt = new CompletableFuture<>();
    pendingSends.add(receipt);
    (isStarted()
            ? entries.get(member).sendBatchTowardsTransport(messages)
            : HostEnd.failedByShutdown())
        .whenComplete(
            (done, failed) -> {
              pendingSends.remove(receipt);
              if (failed == null) {
                sent.add(requireNonNullElse(done, Receipt.EMPTY).taken());
                receipt.complete(done);
              } else {
                receipt.completeExceptionally(failed);
              }
            });
    return receipt;
  }

  /** Asks the host to keep a message as rejected. */
  public CompletableFuture<Receipt> keep(Rejected rejected) {
    return hostEnd.sendBatchTowardsHost(List.of(rejected.notice()));
  }

  /**
   * Sends a rejected message on from the place where it stopped. If it is rejected again, the
   * future fails and the message is not kept a second time.
   *
   * @throws ChainException if the chain no longer has that place
   */
  public CompletableFuture<Receipt> sendAgain(Rejected rejected) {
    List<Message> batch = List.of(rejected.message().with(Message.REFUSABLE, true));
    if (rejected.plugin().equals(HostSettings.NAME)) {
      return rejected.outbound() ? send(batch) : hostEnd.sendBatchTowardsHost(batch);
    }
    int member = members().indexOf(rejected.plugin());
    if (member < 0) {
      throw new ChainException(
          "Expected %s in the chain %s, but it is no longer there"
              .formatted(rejected.plugin(), id));
    }
    return rejected.outbound()
        ? sendFrom(member, batch)
        : hostSideOf(Math.min(member + 1, entries.size() - 1)).sendBatchTowardsHost(batch);
  }

  /**
   * A rejected message as an operator has mended it, with its metadata made anew by the mappers and
   * classifiers that it had just passed. Null if a mapper drops it.
   *
   * @throws InvalidEventException if a mapper rejects it
   */
  public @Nullable Message remap(Rejected stored, Message mended) {
    if (stored.outbound() || !(mended.payload() instanceof Map)) {
      return mended;
    }
    List<Codec> passed =
        codecs().stream()
            .skip(members().indexOf(stored.plugin()) + 1)
            .takeWhile(Remapping::canRepeat)
            .toList();
    return Remapping.of(Lists.reverse(passed), stored.message(), mended);
  }

  /** The process and instance of a message that was rejected in this chain. */
  public Addressee addresseeOf(Rejected rejected) {
    List<Codec> codecs = codecs();
    int member = members().indexOf(rejected.plugin());
    int ahead =
        rejected.plugin().equals(HostSettings.NAME)
            ? 0
            : member < 0 ? codecs.size() : Math.min(member + 1, codecs.size());
    return Addressee.of(rejected, id, settings, Lists.reverse(codecs.subList(0, ahead)));
  }

  /** From the host outwards. */
  private List<Codec> codecs() {
    return entries.stream()
        .map(PluginEntry::plugin)
        .filter(Codec.class::isInstance)
        .map(Codec.class::cast)
        .toList();
  }

  /**
   * The events that a message with a payload stands for.
   *
   * @throws InvalidEventException if it stands for none
   */
  public List<Event> eventsOf(Message message) {
    return HostForm.eventsOf(
        message, id, settings, entries.get(0).plugin() instanceof CloudEventsCodec);
  }

  /** The sending time of the oldest input that may still wait for this chain, or null. */
  public @Nullable Instant waitingSince() {
    Instant atPeer =
        hasEnded() || isStuck() ? null : transport().map(Transport::waitingSince).orElse(null);
    return Ordering.<Instant>natural().nullsLast().min(atPeer, hostEnd.queuedSince());
  }

  /**
   * Whether the transport holds deadlines back but has shown no sign of life for too long. The
   * chain of the event queue never counts as stuck.
   */
  private boolean isStuck() {
    return System.nanoTime() - lastStored > MAX_SILENCE.toNanos()
        && storing.get() == 0
        && hostEnd.queuedSince() == null
        && !id.equals(Connectivity.QUEUE_CHAIN)
        && transport()
            .filter(it -> it.waitingSince() != null && it.silence().compareTo(MAX_SILENCE) > 0)
            .isPresent();
  }

  public Optional<Transport> transport() {
    return !entries.isEmpty()
            && entries.get(entries.size() - 1).plugin() instanceof Transport transport
        ? Optional.of(transport)
        : Optional.empty();
  }

  /** Why the chain is disconnected, or why its transport has paused. */
  public @Nullable String trouble() {
    String silent = isStuck() ? "Its transport shows no sign of life" : null;
    return hasEnded() ? failure : transport().map(Transport::trouble).orElse(silent);
  }

  public List<String> members() {
    return entries.stream().map(entry -> entry.plugin().setup().name()).toList();
  }

  public String id() {
    return id;
  }

  public Maker maker() {
    return maker;
  }

  public State state() {
    return state;
  }

  /** The events and rejections that it has stored since it was made. */
  public Receipt received() {
    return requireNonNull(received.get());
  }

  /** How many messages its peer has taken since it was made. */
  public long sent() {
    return sent.sum();
  }
}
