package dev.procession.engine.chain.folder;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.procession.api.chain.DynamicChains;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.logging.Logger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FolderManagerTest {
  @TempDir Path data;
  private final Logger log = Logger.getLogger("dev.procession.chains");
  private final List<String> logged = new ArrayList<>();
  private final FakeChains chains = new FakeChains();

  private static final class FakeChains implements DynamicChains {
    final List<String> calls = new ArrayList<>();
    final Set<String> taken = new HashSet<>();
    List<String> definitions = List.of("files");

    @Override
    public List<String> definitions() {
      return definitions;
    }

    @Override
    public void create(String id, String definition, Map<String, String> values) {
      if (taken.contains(id)) {
        throw new IllegalArgumentException("The ID is taken");
      }
      calls.add(String.join(" ", "create", id, definition, values.get("name"), values.get("path")));
    }

    @Override
    public void start(String id) {
      calls.add("start " + id);
    }

    @Override
    public void destroy(String id) {
      calls.add("destroy " + id);
    }
  }

  @BeforeEach
  void listen() {
    log.setFilter(line -> !logged.add(line.getMessage()));
  }

  @AfterEach
  void stopListening() {
    log.setFilter(null);
  }

  private FolderManager manager(Map<String, String> settings) {
    return new FolderManager(FolderFixture.byHand("drop", data, settings), chains);
  }

  private FolderManager started(String... subfolders) throws IOException {
    for (String name : subfolders) {
      Files.createDirectories(data.resolve("inbox").resolve(name));
    }
    FolderManager manager = manager(Map.of("path", "inbox"));
    manager.start();
    return manager;
  }

  @Test
  void eachSubfolderHasAChainUntilItGoes() throws Exception {
    FolderManager manager = started("a", ".hidden");
    assertThat(chains.calls).containsExactly("create drop-a files a inbox/a", "start drop-a");
    chains.calls.clear();
    Files.writeString(data.resolve("inbox/file"), "x");
    Files.move(data.resolve("inbox/a"), data.resolve("inbox/b"));
    manager.poll();
    manager.poll();
    assertThat(chains.calls)
        .containsExactly("destroy drop-a", "create drop-b files b inbox/b", "start drop-b");
  }

  @Test
  void aChainThatCannotBeMadeIsLoggedOnceAndStopsNoOther() throws Exception {
    chains.taken.add("drop-a");
    FolderManager manager = started("a", "b");
    manager.poll();
    assertThat(logged).containsExactly("drop: The subfolder a has no chain: The ID is taken");
    assertThat(chains.calls).contains("start drop-b").doesNotContain("start drop-a");
    chains.taken.clear();
    manager.poll();
    assertThat(chains.calls).endsWith("start drop-a");
  }

  @Test
  void shutdownDestroysItsOwnChainsAndMakesNoMore() throws Exception {
    chains.taken.add("drop-a");
    FolderManager manager = started("a", "b", "c");
    chains.calls.clear();
    manager.shutdown();
    manager.poll();
    assertThat(chains.calls).containsExactly("destroy drop-b", "destroy drop-c");
  }

  @Test
  void aMissingFolderIsLoggedOnceAndTriedAgain() throws Exception {
    FolderManager manager = started();
    manager.poll();
    assertThat(logged).singleElement().asString().endsWith("inbox does not exist");
    Files.createDirectories(data.resolve("inbox/a"));
    manager.poll();
    assertThat(chains.calls).endsWith("start drop-a");
  }

  @Test
  void oneOfSeveralDefinitionsMustBeNamed() throws Exception {
    chains.definitions = List.of("json", "xml");
    assertThatThrownBy(() -> manager(Map.of("path", ".")))
        .hasMessage("Expected 'definition' to be one of json, xml, but found none");
    assertThatThrownBy(() -> manager(Map.of("path", ".", "definition", "csv")))
        .hasMessage("Expected 'definition' to be one of json, xml, but found 'csv'");
    Files.createDirectories(data.resolve("inbox/a"));
    manager(Map.of("path", "inbox", "definition", "xml")).start();
    assertThat(chains.calls).startsWith("create drop-a xml a inbox/a");
  }
}
