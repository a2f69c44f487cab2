package dev.procession.ejb.analysis;

/** How many instances of a process stand how. */
public record StatusCounts(long running, long completed, long parked) {
  public long instances() {
    return running + completed + parked;
  }

  /** Whether any instance is completed. In a log that marks no ends, none ever is. */
  public boolean anyEnded() {
    return completed > 0;
  }
}
