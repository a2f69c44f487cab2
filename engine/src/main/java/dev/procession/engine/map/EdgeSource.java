package dev.procession.engine.map;

import dev.procession.engine.state.StateReader;
import dev.procession.engine.state.StateWriter;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/**
 * Something finished, from which an edge may lead.
 *
 * @param position how many finished before it
 */
record EdgeSource(int activity, Instant time, long position) {
  static void write(StateWriter out, List<EdgeSource> marks) {
    out.number(marks.size());
    for (EdgeSource mark : marks) {
      out.number(mark.activity);
      out.time(mark.time);
      out.number(mark.position);
    }
  }

  static List<EdgeSource> read(StateReader in) {
    int size = in.count();
    List<EdgeSource> marks = new ArrayList<>(size);
    while (marks.size() < size) {
      marks.add(new EdgeSource(in.count(), in.time(), in.number()));
    }
    return marks;
  }
}
