package dev.procession.ejb.work;

/**
 * What this node did for instances in some time.
 *
 * @param rounds each is one transaction
 * @param largestBatch the most events in one work request
 */
public record WorkCounts(long events, long workRequests, long rounds, int largestBatch) {
  static final WorkCounts NONE = new WorkCounts(0, 0, 0, 0);

  WorkCounts plus(WorkCounts other) {
    return new WorkCounts(
        events + other.events,
        workRequests + other.workRequests,
        rounds + other.rounds,
        Math.max(largestBatch, other.largestBatch));
  }
}
