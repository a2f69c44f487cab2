package dev.procession.cli.client;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.procession.api.Event;
import dev.procession.engine.event.CloudEvents;
import java.net.HttpURLConnection;
import java.net.http.HttpRequest.BodyPublishers;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;

/**
 * Posts a batch of events while its caller prepares the next. No two are under way at once, since
 * arrival decides among events of equal time. For one thread.
 */
public final class EventPoster {
  private static final int MOST_ATTEMPTS = 30;
  private static final Duration PAUSE = Duration.ofSeconds(2);

  private final Api api;
  private final Consumer<List<Event>> onStored;
  private CompletableFuture<?> inFlight = CompletableFuture.completedFuture(null);

  /** {@code onStored} gets each batch once it is durable. */
  public EventPoster(Api api, Consumer<List<Event>> onStored) {
    this.api = api;
    this.onStored = onStored;
  }

  /** Some events as the body of a request. */
  public static String json(List<Event> batch) {
    return batch.stream().map(CloudEvents::write).collect(joining(",", "[", "]"));
  }

  public void post(List<Event> batch) {
    String body = json(batch);
    finish();
    inFlight =
        CompletableFuture.runAsync(() -> postWithRetries(body))
            .thenRun(() -> onStored.accept(batch));
  }

  /** Returns once all that was posted is durable. */
  public void finish() {
    try {
      inFlight.join();
    } catch (CompletionException e) {
      Throwables.throwIfUnchecked(requireNonNullElse(e.getCause(), e));
      throw e;
    }
  }

  private void postWithRetries(String body) {
    for (int attempt = 1; ; attempt++) {
      try {
        api.post(
            "/api/events", "application/cloudevents-batch+json", BodyPublishers.ofString(body));
        return;
      } catch (Api.Refusal refusal) {
        if (refusal.status() != HttpURLConnection.HTTP_UNAVAILABLE || attempt == MOST_ATTEMPTS) {
          throw refusal;
        }
        Uninterruptibles.sleepUninterruptibly(PAUSE);
      }
    }
  }
}
