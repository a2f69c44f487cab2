package dev.procession.ear;

import static org.assertj.core.api.Assertions.assertThat;

import dev.procession.bench.faults.Checker;
import dev.procession.bench.faults.FaultRun;
import dev.procession.ear.stack.Stack;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

class FaultIT {
  private static final int EVENTS = 20_000;

  @Test
  void signalNineLosesNothingDoublesNothingAndKeepsTheOrder() throws SQLException {
    try (Stack stack = new Stack(settings -> settings)) {
      new FaultRun(1).send(stack.rig(), EVENTS, FaultRun.Victim.values().length, note -> {});
      assertThat(Checker.findings(stack.rig(), EVENTS)).isEmpty();
      stack.run("verify").done();

      stack.rig().execute("DELETE FROM event WHERE position = (SELECT max(position) FROM event)");
      assertThat(Checker.findings(stack.rig(), EVENTS)).as("The checker sees a loss").isNotEmpty();
    }
  }
}
