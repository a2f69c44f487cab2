package dev.procession.engine.kpi;

import dev.procession.engine.kpi.Measure.Function;
import dev.procession.engine.state.StateReader;
import dev.procession.engine.state.StateWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The aggregates of all measures under one {@link CellKey}, or a change to them. They share a cell
 * so that a commit writes one row for them, however many KPIs the model has. For one thread.
 */
public final class Cell {
  private static final int FORMAT = 2;

  /** The format that lacks {@link FewValues}. */
  private static final int FIRST_FORMAT = 1;

  private final Map<String, Aggregate> aggregates = new HashMap<>();

  public static Cell fromBytes(byte[] bytes) {
    StateReader in = new StateReader(bytes);
    long format = in.number();
    if (format != FORMAT && format != FIRST_FORMAT) {
      throw new IllegalStateException(
          "Expected a cell in format " + FORMAT + ", but found format " + format);
    }
    Cell cell = new Cell();
    for (int left = in.count(); left > 0; left--) {
      cell.aggregates.put(in.text(), Aggregate.read(in, format == FORMAT));
    }
    return cell;
  }

  public byte[] toBytes() {
    StateWriter out = new StateWriter();
    out.number(FORMAT);
    out.number(aggregates.size());
    aggregates.forEach(
        (name, aggregate) -> {
          out.text(name);
          aggregate.write(out);
        });
    return out.toBytes();
  }

  public boolean isEmpty() {
    return aggregates.isEmpty();
  }

  /** Describes each measure for which this stored cell and a computed one disagree. */
  public List<String> differencesFrom(Cell computed) {
    TreeSet<String> names = new TreeSet<>(aggregates.keySet());
    names.addAll(computed.aggregates.keySet());
    List<String> differences = new ArrayList<>();
    for (String name : names) {
      Aggregate mine = find(name);
      Aggregate theirs = computed.find(name);
      if (mine == null || theirs == null || !mine.sameAs(theirs)) {
        differences.add(
            "%s: stored %s; computed %s"
                .formatted(
                    name, mine == null ? "nothing" : mine, theirs == null ? "nothing" : theirs));
      }
    }
    return differences;
  }

  int size() {
    return aggregates.size();
  }

  @Nullable Aggregate find(String measure) {
    return aggregates.get(measure);
  }

  Aggregate of(String measure, Function function) {
    Aggregate aggregate = aggregates.get(measure);
    if (aggregate == null) {
      aggregate = new Aggregate(function);
      aggregates.put(measure, aggregate);
    }
    return aggregate;
  }

  void addChange(Cell change) {
    change.aggregates.forEach((name, part) -> of(name, part.function()).addChange(part));
  }

  void apply(Cell change, Grain grain) {
    change.aggregates.forEach((name, part) -> of(name, part.function()).apply(part, grain));
    dropZeros();
  }

  void dropZeros() {
    aggregates.values().removeIf(Aggregate::isZero);
  }

  boolean needsRefill() {
    return aggregates.values().stream().anyMatch(Aggregate::needsRefill);
  }

  /** Adds the minima and maxima of a finer cell. */
  void uniteExtremes(Cell finer) {
    finer.aggregates.forEach(
        (name, part) -> {
          if (Aggregate.keepsExtremes(part.function())) {
            of(name, part.function()).unite(part);
          }
        });
  }

  void takeExtremesOf(Cell other) {
    other.aggregates.forEach((name, part) -> of(name, part.function()).takeExtremesOf(part));
  }
}
