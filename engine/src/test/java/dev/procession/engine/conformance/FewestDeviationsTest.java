package dev.procession.engine.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.procession.engine.conformance.NetTransition.Recorded;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** The searches leave out most moves. These tests show that no answer depends on those. */
class FewestDeviationsTest {
  private record Point(Marking marking, int position) {}

  @Test
  void everyRunConformsAndASpoiltOneHasAsFewDeviationsAsAFullSearchFinds() {
    for (int seed = 0; seed < Integer.getInteger("procession.seeds", 150); seed++) {
      Random random = new Random(seed);
      RandomDiagram diagram = new RandomDiagram(random);
      Checked checked = Checked.against(diagram.graph);
      for (int run = 0; run < 4; run++) {
        List<String> steps = new ArrayList<>(diagram.runs.get());
        assertThat(checked.deviations(String.join(" ", steps)))
            .as("seed %d: %s", seed, steps)
            .isEmpty();

        for (int change = 0; change < 3; change++) {
          if (steps.isEmpty() || random.nextBoolean()) {
            steps.add(random.nextInt(steps.size() + 1), diagram.task());
          } else {
            steps.remove(random.nextInt(steps.size()));
          }
        }
        boolean whole = random.nextBoolean();
        DiagramPath path = checked.path(String.join(" ", steps), whole);
        int fewest = fullSearch(checked.conformance().check(0), steps, whole);
        assertThat(path.count()).as("seed %d: %s", seed, steps).isEqualTo(fewest);
        assertThat(path.conforms()).as("seed %d: %s", seed, steps).isEqualTo(fewest == 0);
      }
    }
  }

  /** Tries every move at every point, one more deviation at a time. */
  private static int fullSearch(DiagramCheck check, List<String> steps, boolean whole) {
    Net net = check.net;
    Set<Point> seen = new HashSet<>();
    Deque<Point> open = new ArrayDeque<>(List.of(new Point(net.initial, 0)));
    for (int deviations = 0; ; deviations++) {
      assertThat(open).isNotEmpty();
      Deque<Point> dearer = new ArrayDeque<>();
      for (Point point = open.poll(); point != null; point = open.poll()) {
        int position = point.position();
        if (position == steps.size() && (!whole || net.firstToken(point.marking()) < 0)) {
          return deviations;
        } else if (!seen.add(point)) {
          continue;
        } else if (position < steps.size()) {
          dearer.add(new Point(point.marking(), position + 1));
        }
        for (NetTransition each : net.transitions) {
          if (net.obstacle(each, point.marking()) == Net.ENABLED) {
            Marking next = net.fire(each, point.marking());
            (each.recorded == Recorded.ALWAYS ? dearer : open).add(new Point(next, position));
            if (position < steps.size()
                && each.node != null
                && each.node.label().equals(steps.get(position))) {
              open.add(new Point(next, position + 1));
            }
          }
        }
      }
      open = dearer;
    }
  }
}
