package dev.procession.ejb.operations;

import java.util.ArrayList;
import java.util.List;

/** Collects a verdict. For one thread. */
final class Findings {
  private static final int MOST_LISTED = 1000;

  private final List<String> differences = new ArrayList<>();
  private long instances;
  private long events;
  private long busy;
  private long more;

  void compared(long itsEvents) {
    instances++;
    events += itsEvents;
  }

  void busy() {
    busy++;
  }

  void differs(String subject, String difference) {
    if (differences.size() < MOST_LISTED) {
      differences.add(subject + ": " + difference);
    } else {
      more++;
    }
  }

  Verdict verdict() {
    return new Verdict(instances, events, busy, List.copyOf(differences), more);
  }
}
