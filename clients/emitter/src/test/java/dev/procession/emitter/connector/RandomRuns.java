package dev.procession.emitter.connector;

import dev.procession.emitter.connector.BpmnEngine.Task;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Drives an engine's instances at random. */
final class RandomRuns {
  private static final int MOST_MOVES = 25;

  private final Random random = new Random(19);
  private final BpmnEngine engine;

  RandomRuns(BpmnEngine engine) {
    this.engine = engine;
  }

  /** Most instances run to their end. Some are deleted on the way, and some are left running. */
  void run(String process, int instances) {
    for (int number = 0; number < instances; number++) {
      // It stays as it is, since Flowable ends a repetition early whose count is lowered.
      Map<String, Object> first = new HashMap<>(variables());
      first.put("times", random.nextInt(4));
      String id = engine.start(process, "R-" + number, first);
      int moves = number % 10 < 2 ? random.nextInt(4) : MOST_MOVES;
      List<Runnable> options = options(id);
      for (; moves > 0 && !options.isEmpty(); moves--) {
        options.get(random.nextInt(options.size())).run();
        options = options(id);
      }
      if (number % 10 == 0 && !options.isEmpty()) {
        engine.delete(id, "withdrawn");
      }
    }
  }

  /** A task counts three times, so that most runs get far. */
  private List<Runnable> options(String id) {
    List<Runnable> options = new ArrayList<>();
    for (Task task : engine.tasks(id)) {
      options.addAll(Collections.nCopies(3, () -> engine.complete(task, variables())));
    }
    engine.timers(id).forEach(timer -> options.add(() -> engine.fire(timer)));
    engine.awaitedMessages(id).forEach(name -> options.add(() -> engine.sendMessage(id, name)));
    return options;
  }

  private Map<String, Object> variables() {
    return Map.of(
        "amount", random.nextInt(300),
        "approved", random.nextInt(3) > 0,
        "a", random.nextBoolean(),
        "b", random.nextBoolean(),
        "n", random.nextInt(4));
  }
}
