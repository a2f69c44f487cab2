package dev.procession.bench.rig;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.math.Quantiles;
import dev.procession.cli.terminal.ResultPrinter;
import java.util.Collection;
import java.util.Map;
import java.util.TreeMap;

/** The figures of several runs, by name. */
public final class RunFigures {
  private final ListMultimap<String, Double> byName = ArrayListMultimap.create();
  private final ResultPrinter output;

  public RunFigures(ResultPrinter output) {
    this.output = output;
  }

  /** Adds a figure, and tells of it in a note. */
  public void add(String name, double figure) {
    byName.put(name, figure);
    output.note("  %s, run %d: %,.1f", name, byName.get(name).size(), figure);
  }

  public Map<String, Collection<Double>> all() {
    return new TreeMap<>(byName.asMap());
  }

  public double median(String name) {
    return Quantiles.median().compute(byName.get(name));
  }
}
