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
          // However large one is, it stays, because reading it for every input would cost the most.
          .weigher(
              (Long id, LoadedContext each) ->
                  (int) Math.min(CAPACITY / 2, OVERHEAD + each.snapshotBytes))
          .build();

  boolean has(long id, long version) {
    LoadedContext resident = kept.getIfPresent(id);
    return resident != null && resident.version == version;
  }

  @Nullable LoadedContext take(long id, long version) {
    LoadedContext resident = kept.asMap().remove(id);
    return resident != null && resident.version == version ? resident : null;
  }

  void keep(LoadedContext resident) {
    if (!resident.context.isEmpty()) {
      kept.put(resident.id(), resident);
    }
  }
}
