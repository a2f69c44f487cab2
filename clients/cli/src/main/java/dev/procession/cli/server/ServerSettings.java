package dev.procession.cli.server;

import dev.procession.cli.local.DataFolder;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How to run a server.
 *
 * @param database the JDBC URL, with user and password, that replaces the embedded PostgreSQL
 * @param broker the address, with any user and password, that replaces the embedded broker
 * @param password what the first start makes the password of {@code admin}; random if absent
 * @param deployments the archives to deploy
 * @param jvmOptions options for the server's JVM, which win over the standard ones
 */
public record ServerSettings(
    DataFolder folder,
    Ports ports,
    @Nullable String database,
    @Nullable URI broker,
    @Nullable String password,
    List<Path> deployments,
    List<String> jvmOptions,
    Tls tls,
    LaunchOptions launch) {

  /** Procession and the embedded PostgreSQL in a folder, on free ports. */
  public static ServerSettings in(Path folder) throws IOException {
    List<Path> ear = List.of(Installation.standard().ear());
    DataFolder data = new DataFolder(folder);
    return new ServerSettings(
        data, Ports.free(), null, null, null, ear, List.of(), Tls.NONE, LaunchOptions.STANDARD);
  }

  public ServerSettings withDeployments(List<Path> archives) {
    return new ServerSettings(
        folder, ports, database, broker, password, archives, jvmOptions, tls, launch);
  }

  public ServerSettings alsoDeploying(Path archive) {
    return withDeployments(Stream.concat(deployments.stream(), Stream.of(archive)).toList());
  }

  public ServerSettings withJvmOptions(List<String> options) {
    return new ServerSettings(
        folder, ports, database, broker, password, deployments, options, tls, launch);
  }

  public ServerSettings withBroker(URI external) {
    return new ServerSettings(
        folder, ports, database, external, password, deployments, jvmOptions, tls, launch);
  }

  @Override
  public String toString() {
    return "a server in " + folder;
  }
}
