package dev.procession.web.map;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Strings;
import com.google.common.primitives.Ints;
import dev.procession.engine.map.ProcessMap;
import dev.procession.web.http.Parameters;

/** Where the map's controls stand. The sliders count activities, and paths in percent. */
public record MapControls(MapMode mode, int activities, int mostActivities, int paths) {
  private static final int USUAL_ACTIVITIES = 30;

  /** A map first shows about so many paths beyond those that join its activities. */
  private static final int EXTRA_PATHS = 20;

  private static final int SLIDER_STEP = 5;

  static MapControls of(Parameters parameters, MapMode mode, ProcessMap map) {
    int edges = Ints.constrainToRange(map.edges().size(), EXTRA_PATHS, MapExcerpt.MOST_EXTRA_PATHS);
    int paths = 100 * EXTRA_PATHS / edges / SLIDER_STEP * SLIDER_STEP;
    return of(parameters, mode, map, USUAL_ACTIVITIES, paths);
  }

  /** A difference begins with the common activities, and only the paths that matter. */
  static MapControls of(Parameters parameters, MapDifference difference) {
    int activities = Math.min(USUAL_ACTIVITIES, difference.commonActivities());
    return of(parameters, MapMode.DIFFERENCE, difference.union(), activities, 0);
  }

  private static MapControls of(
      Parameters parameters, MapMode mode, ProcessMap map, int activities, int paths) {
    int most = Ints.constrainToRange(map.nodes().size(), 1, MapExcerpt.MOST_ACTIVITIES);
    return new MapControls(
        mode,
        Ints.constrainToRange(number(parameters, "activities", activities), 1, most),
        most,
        Ints.constrainToRange(number(parameters, "paths", paths), 0, 100));
  }

  private static int number(Parameters parameters, String name, int usual) {
    return requireNonNullElse(Ints.tryParse(Strings.nullToEmpty(parameters.text(name))), usual);
  }
}
