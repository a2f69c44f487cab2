package dev.procession.ejb.analysis.fact;

import static java.util.Objects.requireNonNull;

import dev.procession.ejb.catalog.Generation;
import dev.procession.ejb.store.Sql;
import dev.procession.engine.fact.Fact;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Brings one schema of the file up to date, a page at a time.
 *
 * <pre>
 * note the list's end ─► load all instances, by ID ─► replace those that the list names since
 *        ▲                                                        │
 *        └──────────── the list no longer has that place ◄────────┘
 * </pre>
 *
 * An instance is always read as it is now, so doing any of it twice is harmless. One thread at a
 * time may take steps, and any may ask how far it is.
 */
final class FactCopy {
  private static final int INSTANCES_A_PAGE = 5000;

  /** An instance that many rows name is read once for all of them. */
  private static final int INSTANCES_AT_ONCE = 100_000;

  private static final long BYTES_A_WRITE = 32 << 20;

  private final FactFile file;
  private final String schema;

  /** Null until it is known to belong to this database. */
  private volatile @Nullable Progress progress;

  private ChangeList.@Nullable Changes underWay;

  /**
   * How far it is.
   *
   * @param loadedUpTo the last ID so far while it loads, and then null
   */
  private record Progress(ChangeList.Cursor cursor, @Nullable String loadedUpTo) {}

  FactCopy(FactFile file, String schema) {
    this.file = file;
    this.schema = schema;
  }

  /** The place up to which it has all changes; null while it loads. */
  ChangeList.@Nullable Cursor reached() {
    Progress now = progress;
    return now == null || now.loadedUpTo() != null ? null : now.cursor();
  }

  /** Follows the dropping of its schema. */
  void forget() {
    progress = null;
    underWay = null;
  }

  /** Does one page of work, and returns whether it has all changes up to a place. */
  boolean step(Sql sql, Generation generation, ChangeList.Cursor wanted) {
    ChangeList list = new ChangeList(sql, generation.id());
    Progress now = progress == null ? stored() : progress;
    if (now == null || !list.holds(now.cursor())) {
      now = beginAnew(list.end());
    }
    progress = now;
    sql.allowLongPauses();
    FactSource source = new FactSource(sql, generation);
    if (now.loadedUpTo() != null) {
      load(source, now.cursor(), now.loadedUpTo());
    } else if (now.cursor().number() < wanted.number()) {
      follow(source, list, now);
    }
    ChangeList.Cursor reached = reached();
    return reached != null && reached.number() >= wanted.number();
  }

  private @Nullable Progress stored() {
    if (!file.schemas().contains(schema)) {
      return null;
    }
    try (FactSession session = file.begin(schema)) {
      return session
          .list(
              Query.of("SELECT number, made, loaded_up_to FROM progress"),
              row ->
                  new Progress(new ChangeList.Cursor(row.number(), row.number()), row.textOrNull()))
          .get(0);
    }
  }

  private Progress beginAnew(ChangeList.Cursor end) {
    forget();
    Progress begun = new Progress(end, "");
    try (FactSession session = file.replace(schema)) {
      commit(session, begun);
    }
    return begun;
  }

  private void load(FactSource source, ChangeList.Cursor cursor, String after) {
    List<String> page = source.instancesAfter(after, INSTANCES_A_PAGE);
    replace(
        source,
        page,
        Set.of(),
        taken ->
            new Progress(
                cursor,
                taken == page.size() && taken < INSTANCES_A_PAGE ? null : page.get(taken - 1)));
  }

  private void follow(FactSource source, ChangeList list, Progress before) {
    ChangeList.Changes changes =
        underWay == null ? list.after(before.cursor(), INSTANCES_AT_ONCE) : underWay;
    // After a failure, the rows are read from the list again.
    underWay = null;
    if (!changes.removed().isEmpty() && !remove(changes, before)) {
      beginAnew(list.end());
      return;
    }
    NavigableSet<String> left = changes.instances();
    List<String> page = left.stream().limit(INSTANCES_A_PAGE).toList();
    int taken =
        replace(
            source,
            page,
            changes.recomputed(),
            some -> some == left.size() ? new Progress(changes.upTo(), null) : before);
    page.subList(0, taken).forEach(left::remove);
    underWay = left.isEmpty() ? null : changes;
  }

  /**
   * Returns whether the copy can go on. It cannot once a field's last instance is erased, since the
   * name must go too, and its place may be due to a field that was turned away. An expiry may do
   * that every time, and so leaves the place taken.
   */
  private boolean remove(ChangeList.Changes changes, Progress before) {
    try (FactSession session = file.begin(schema)) {
      FactWriter writer = new FactWriter(session);
      writer.remove(changes.removed());
      if (changes.erases() && writer.hasUnusedField()) {
        return false;
      }
      commit(session, before);
    } finally {
      file.answers().clear();
    }
    changes.removed().clear();
    return true;
  }

  /** Reads the first of some instances again, and returns how many. */
  private int replace(
      FactSource source, List<String> page, Set<Long> recomputed, IntFunction<Progress> outcome) {
    Set<String> present = new HashSet<>();
    Map<String, byte[]> checkpoints = new HashMap<>();
    try (FactSession session = file.begin(schema)) {
      session.each(
          Query.of("SELECT id, resume FROM facts WHERE ?", FactColumns.isAmong(page)),
          row -> {
            String id = row.text();
            byte[] checkpoint = row.bytes();
            present.add(id);
            if (checkpoint != null && !recomputed.contains(FactWriter.key(id))) {
              checkpoints.put(id, checkpoint);
            }
          });
    }
    List<Fact> facts = new ArrayList<>();
    LongAdder weight = new LongAdder();
    int taken =
        source.read(
            page,
            checkpoints,
            fact -> {
              facts.add(fact);
              weight.add(fact.weight());
              if (weight.sum() > BYTES_A_WRITE) {
                write(
                    facts,
                    facts.stream().map(each -> each.instance().id()).filter(present::remove),
                    requireNonNull(progress));
                facts.clear();
                weight.reset();
              }
            });
    Stream<String> read =
        Stream.concat(page.stream().limit(taken), facts.stream().map(each -> each.instance().id()));
    write(facts, read.filter(present::remove), outcome.apply(taken));
    return taken;
  }

  private void write(List<Fact> facts, Stream<String> outdated, Progress after) {
    try (FactSession session = file.begin(schema)) {
      new FactWriter(session).write(facts, outdated.map(FactWriter::key).toList());
      commit(session, after);
    }
  }

  /** The stamp names what this write leaves, for the answers that are shared. */
  private void commit(FactSession session, Progress after) {
    String loadedUpTo = after.loadedUpTo();
    session.update("DELETE FROM progress");
    session.update(
        "INSERT INTO progress VALUES (?, ?, ?, ?)",
        after.cursor().number(),
        after.cursor().made(),
        loadedUpTo == null ? Query.of("NULL") : loadedUpTo,
        UUID.randomUUID().getLeastSignificantBits());
    session.commit();
    progress = after;
  }
}
