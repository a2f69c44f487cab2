package com.example;

import dev.procession.api.monitor.JavaMonitor;
import dev.procession.api.monitor.Match;
import dev.procession.api.monitor.MonitorEvent;
import dev.procession.api.monitor.MonitorHost;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;

/** Holds a machine that stops three times in ten minutes. Each machine has an instance. */
public final class RepeatedStops implements JavaMonitor {
  private static final int TOO_MANY = 3;
  private static final Duration WINDOW = Duration.ofMinutes(10);

  /** In milliseconds of the host's clock, oldest first. */
  private final Deque<Long> stops = new ArrayDeque<>();

  @Override
  public void onLoad(MonitorHost host) {
    host.subscribe("machines");
    host.on("first", "all unmatched Stopped() as stop");
  }

  @Override
  public void onSpawn(MonitorHost host, List<Object> arguments) {
    stops.add(host.currentTime().toEpochMilli());
    host.on("again", "all Stopped(machine = own) as stop", Map.of("own", arguments.get(0)));
  }

  @Override
  public void onMatch(MonitorHost host, Match match) {
    MonitorEvent stop = match.event("stop");
    if (match.name().equals("first")) {
      host.spawn(stop.get("machine", String.class));
      return;
    }
    long now = host.currentTime().toEpochMilli();
    stops.removeIf(time -> now - time > WINDOW.toMillis());
    stops.add(now);
    if (stops.size() == TOO_MANY) {
      stops.clear();
      host.send(new MonitorEvent("Hold", stop.fields()), "commands");
    }
  }

  @Override
  public void save(DataOutput out) throws IOException {
    out.writeInt(stops.size());
    for (long time : stops) {
      out.writeLong(time);
    }
  }

  @Override
  public void restore(DataInput in) throws IOException {
    for (int left = in.readInt(); left > 0; left--) {
      stops.add(in.readLong());
    }
  }
}
