package dev.procession.cli.server;

import java.time.Duration;
import java.util.List;

/**
 * How the launcher treats a server's processes.
 *
 * @param stopTimeout how long WildFly may drain before it is killed
 * @param logsToConsole whether WildFly's log also goes to the launcher's standard error
 * @param databaseOptions each {@code NAME=VALUE}, for the embedded PostgreSQL
 */
public record LaunchOptions(
    Duration stopTimeout, boolean logsToConsole, List<String> databaseOptions) {
  public static final LaunchOptions STANDARD =
      new LaunchOptions(Duration.ofMinutes(1), false, List.of());
}
