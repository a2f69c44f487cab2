package dev.procession.engine.instance;

import dev.procession.engine.kpi.Interval;
import dev.procession.engine.kpi.Kpi;
import dev.procession.engine.kpi.Measure;
import dev.procession.engine.kpi.Share;
import dev.procession.engine.map.MapKind;
import dev.procession.engine.map.View;
import dev.procession.engine.tally.Tallies;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A number on a page, which can tell whether a given instance counts towards it. */
public sealed interface Figure {
  /**
   * Whether the instance adds to it.
   *
   * @param steps the stored shares of its steps
   */
  boolean includes(Instance instance, List<byte[]> steps);

  /** A KPI's value in an interval, and for one member where a dimension is given. */
  record OfKpi(Kpi kpi, Interval interval, @Nullable String dimension, String member)
      implements Figure {
    @Override
    public boolean includes(Instance instance, List<byte[]> steps) {
      List<Share> shares = AggregateChanges.shares(instance);
      steps.forEach(bytes -> shares.addAll(StepShares.fromBytes(bytes, instance.model()).shares()));
      return kpi.measures().stream().anyMatch(measure -> addsTo(measure, shares));
    }

    private boolean addsTo(Measure measure, List<Share> shares) {
      int index = dimension == null ? -1 : measure.dimensions().indexOf(dimension);
      Stream<Share> own =
          shares.stream()
              .filter(share -> share.measure().name().equals(measure.name()))
              .filter(share -> index < 0 || share.members().get(index).equals(member));
      if (measure.function() != Measure.Function.OPEN) {
        return own.anyMatch(share -> interval.contains(share.at()));
      }
      return own.filter(share -> share.at().isBefore(interval.to()))
              .mapToInt(share -> share.value().signum())
              .sum()
          > 0;
    }
  }

  /**
   * A count on the map.
   *
   * @param target the far end of an edge, and otherwise empty
   */
  record OnMap(View view, MapKind kind, String name, String target) implements Figure {
    @Override
    public boolean includes(Instance instance, List<byte[]> steps) {
      Tallies own = new Tallies();
      instance.values().tally(own, 1);
      return kind.in(view).stream()
              .mapToLong(each -> own.count(new Tallies.Key(each, name, target)))
              .sum()
          > 0;
    }
  }
}
