package dev.procession.engine.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.procession.engine.TestData;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The example with a context for each device. */
class FactoryLineTest {
  private static String text(String name) throws IOException {
    return Files.readString(TestData.inProject("examples/factory/" + name));
  }

  private static MonitorFixture withDevices(int count) throws IOException {
    MonitorFixture run = new MonitorFixture(false).inject(text("line.mon"));
    run.lines.clear();
    IntStream.range(0, count).forEach(n -> run.send(event("Installed(\"d" + n + "\",100)")));
    return run;
  }

  private static String event(String text) {
    return "\"factory\",factory." + text + "\n";
  }

  @Test
  void itsEventFileRaisesTwoAlarms() throws IOException {
    List<String> lines = MonitorFixture.play(text("line.mon"), text("line.evt"));
    assertThat(lines.subList(1, lines.size()))
        .containsExactly(
            "WARN oven was not cleared in time",
            "INFO oven is no longer watched",
            "WARN press has gone silent");
  }

  @Test
  void aDeviceHasOneContextUntilItIsRemoved() throws IOException {
    MonitorFixture run = withDevices(2).send(event("Installed(\"d0\",100)"));
    assertThat(run.simulation.contexts()).isEqualTo(3);
    assertThat(run.send(event("Removed(\"d0\")")).simulation.contexts()).isEqualTo(2);
    assertThat(run.send(event("Jammed(\"d0\")")).lines)
        .endsWith("WARN No such device is installed: factory.Jammed(\"d0\")");
    run.simulation.delete("factory.Line");
    assertThat(run.simulation.contexts()).isOne();
  }

  @Test
  void amongAHundredThousandDevicesEachHearsOnlyItsOwnEvents() throws IOException {
    MonitorFixture run = withDevices(100_000);
    run.send(event("Jammed(\"d7\")") + event("Jammed(\"d8\")") + event("Cleared(\"d8\")"));
    assertThat(run.simulation.contexts()).isEqualTo(100_001);
    assertThat(run.send("&TIME(7)").lines).containsExactly("WARN d7 was not cleared in time");
  }
}
