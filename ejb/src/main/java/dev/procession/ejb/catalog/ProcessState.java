package dev.procession.ejb.catalog;

import dev.procession.engine.model.Model;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A process as it stood at one moment.
 *
 * @param shown the generation that readers see
 * @param building the generation that is being computed from the log
 * @param removals how many transactions have taken instances out of it
 * @param removedUpTo no event that they removed had a higher position
 */
public record ProcessState(
    int id,
    String name,
    Generation shown,
    @Nullable Generation building,
    long removals,
    long removedUpTo) {
  /** The generations that work requests update. */
  public List<Generation> live() {
    return building == null ? List.of(shown) : List.of(shown, building);
  }

  /** Whether the same generations are live as at another moment. */
  public boolean hasGenerationsOf(ProcessState other) {
    return ids().equals(other.ids());
  }

  private List<Integer> ids() {
    return live().stream().map(Generation::id).toList();
  }

  /** The model deployed last, which says how new events are claimed, held and batched. */
  public Model newestModel() {
    return newest().model();
  }

  public Generation newest() {
    return building == null ? shown : building;
  }
}
