package dev.procession.engine.chain.folder;

import static java.lang.System.Logger.Level.WARNING;

import dev.procession.api.chain.ChainManager;
import dev.procession.api.chain.DynamicChains;
import dev.procession.api.chain.Rejected;
import dev.procession.api.chain.Settings;
import dev.procession.api.chain.Setup;
import dev.procession.api.chain.Transport;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentSkipListSet;

/**
 * Keeps one dynamic chain for each subfolder of a folder. One thread at a time polls the folder.
 */
public final class FolderManager extends ChainManager {
  private final Path path;
  private final String definition;
  private final Poller poller;

  /** The subfolders that have a chain. */
  private final Set<String> withChain = new ConcurrentSkipListSet<>();

  /** The subfolders whose failure has been logged. */
  private final Set<String> failed = new HashSet<>();

  private boolean unreadable;

  public FolderManager(Setup setup, DynamicChains chains) {
    super(setup, chains);
    Settings settings = setup.settings().withKeys("path", "definition", "pollMillis");
    if (settings.text("path").isBlank()) {
      throw new IllegalArgumentException("Expected 'path' to name a folder, but found it empty");
    }
    path = Path.of(settings.text("path"));
    definition = definitionIn(settings, chains.definitions());
    poller = new Poller(setup);
  }

  private static String definitionIn(Settings settings, List<String> known) {
    if (known.isEmpty()) {
      throw new IllegalArgumentException(
          "Expected a chain with this transport under dynamicChains, but found none");
    }
    String chosen = settings.text("definition", known.size() == 1 ? known.get(0) : "");
    if (!known.contains(chosen)) {
      throw new IllegalArgumentException(
          "Expected 'definition' to be one of %s, but found %s"
              .formatted(String.join(", ", known), chosen.isEmpty() ? "none" : "'" + chosen + "'"));
    }
    return chosen;
  }

  /**
   * The first poll runs here, not on the thread: waiting files must hold deadlines back at once.
   */
  @Override
  public void start() {
    poll();
    poller.start(this::poll);
  }

  @Override
  public void shutdown() throws InterruptedException {
    try {
      poller.stop();
    } finally {
      withChain.forEach(this::destroy);
    }
  }

  @Override
  public Transport createTransport(Setup ofTransport) {
    return new FolderTransport(ofTransport);
  }

  /** While the whole folder cannot be read, its chains stay and report their own trouble. */
  void poll() {
    Set<String> present = new TreeSet<>();
    try {
      FolderListing.of(setup().folder().resolve(path)).stream()
          .filter(entry -> Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS))
          .forEach(entry -> present.add(FolderListing.nameOf(entry)));
      unreadable = false;
    } catch (IOException e) {
      if (!unreadable) {
        warn("The folder cannot be read: " + FolderListing.reasonOf(e));
      }
      unreadable = true;
      return;
    }
    withChain.stream().filter(name -> !present.contains(name)).forEach(this::destroy);
    failed.retainAll(present);
    for (String name : present) {
      if (!withChain.contains(name) && !poller.isStopped()) {
        create(name);
      }
    }
  }

  /** A failure is tried again at each poll, since its cause may pass. */
  private void create(String name) {
    try {
      chains()
          .create(
              idOf(name), definition, Map.of("name", name, "path", path.resolve(name).toString()));
      withChain.add(name);
      failed.remove(name);
      chains().start(idOf(name));
    } catch (RuntimeException e) {
      if (failed.add(name)) {
        warn("The subfolder " + name + " has no chain: " + Rejected.reasonOf(e));
      }
    }
  }

  private void destroy(String name) {
    withChain.remove(name);
    try {
      chains().destroy(idOf(name));
    } catch (RuntimeException e) {
      warn("The chain " + idOf(name) + " is not destroyed: " + Rejected.reasonOf(e));
    }
  }

  private String idOf(String name) {
    return setup().chain() + "-" + name;
  }

  /** Removes line breaks, so that a folder's name cannot forge a line of the server's log. */
  private void warn(String text) {
    Poller.LOG.log(WARNING, (setup().chain() + ": " + text).replaceAll("\\p{Cc}", " "));
  }
}
