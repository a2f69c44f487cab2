package dev.procession.ejb.monitor;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import org.jspecify.annotations.Nullable;

/**
 * The contexts that stay in memory between their work requests. One is taken out while it is worked
 * on, so that a failed transaction leaves no changed copy behind. Any thread may call it.
 */
final class ContextCache {
  /** In stored bytes, of which a context takes several times as many in the heap. */
  private static final int CAPACITY = 32 << 20;

  private static final int OVERHEAD = 500;

  private final Cache<Long, LoadedContext> kept =
      CacheBuilder.newBuilder()
          .concurrencyLevel(1)
          .maximumWeight(CAPACITY)
          // The cap keeps even a huge context cached, since loading it for each input costs the
          // most.
          .weigher(
              (Long id, LoadedContext each) ->
                  (int) Math.min(CAPACITY / 2, OVERHEAD + each.snapshotBytes))
          .build();

  boolean has(long id, long version) {
    LoadedContext loaded = kept.getIfPresent(id);
    return loaded != null && loaded.version == version;
  }

  @Nullable LoadedContext take(long id, long version) {
    LoadedContext loaded = kept.asMap().remove(id);
    return loaded != null && loaded.version == version ? loaded : null;
  }

  void keep(LoadedContext loaded) {
    if (!loaded.context.isEmpty()) {
      kept.put(loaded.id(), loaded);
    }
  }
}
