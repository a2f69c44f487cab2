package dev.procession.ejb.catalog;

import static java.util.stream.Collectors.joining;

import dev.procession.ejb.store.Precondition;
import dev.procession.ejb.store.UnconfirmedException;
import java.util.List;

/**
 * Who asks for a deployment or a KPI edit, and on what terms.
 *
 * @param agreedLoss how many instances and other KPIs the user has agreed to lose by it
 */
public record ChangeRequest(String user, Precondition precondition, long agreedLoss) {
  public static final long ANY_LOSS = Long.MAX_VALUE;

  /** Instances go on ageing while a question is open, so a loss may have grown by a twentieth. */
  private static final int GROWTH = 20;

  boolean agreesToAnyLoss() {
    return agreedLoss == ANY_LOSS;
  }

  /** One question names all the losses, since one answer confirms them all. */
  void checkConfirmed(List<Loss> losses) {
    long count = losses.stream().mapToLong(Loss::count).sum();
    if (count - agreedLoss > agreedLoss / GROWTH) {
      throw new UnconfirmedException(
          losses.stream().map(Loss::sentence).collect(joining(". ")), Long.toString(count));
    }
  }
}
