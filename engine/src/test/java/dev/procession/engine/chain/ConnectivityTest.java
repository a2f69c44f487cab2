package dev.procession.engine.chain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConnectivityTest {
  @TempDir Path folder;

  private Connectivity read(String yaml) throws IOException {
    Files.writeString(folder.resolve("connectivity.yaml"), yaml);
    return Connectivity.in(folder, Map.of("PORT", "80", "ODD", "a: [b] @{c} $1"));
  }

  @Test
  void withoutAFileThereAreTheDefaultAndTheReadyChains() {
    assertThat(Connectivity.in(folder, Map.of()).startChains().keySet())
        .containsExactly("events-jms", "events-http", "zeebe", "ibm-bpm", "cbe");
  }

  @Test
  void aReadyChainIsSwitchedOffOrReplacedByItsName() throws IOException {
    Map<String, ChainDefinition> chains =
        read("startChains: {cbe: Off, zeebe: [host, zeebeCodec, jsonCodec, folderTransport]}")
            .startChains();
    assertThat(chains).doesNotContainKey("cbe");
    assertThat(chains.get("zeebe").transport().plugin()).isEqualTo("folderTransport");
  }

  @Test
  void variablesComeFromPropertiesThenTheEnvironmentThenTheirDefaultAndStayText()
      throws IOException {
    Files.writeString(folder.resolve("connectivity.properties"), "\uFEFFPORT=81\r\n");
    Connectivity file =
        read(
            """
            dynamicChains:
              one:
                - apama.eventMap
                - httpTransport:
                    url: http://${HOST:-localhost}:${PORT}/@{path}
                    headers: {"${PORT}": "${ODD}"}
            """);
    assertThat(file.dynamicChain("one", Map.of("path", "${PORT}")).transport().settings().values())
        .isEqualTo(
            Map.of(
                "url", "http://localhost:81/${PORT}", "headers", Map.of("81", "a: [b] @{c} $1")));
    assertThatThrownBy(() -> file.dynamicChain("one", Map.of()))
        .hasMessageContaining("5:14", "@{path}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          startchains: {}                                        | 1:1: Expected one of connectivityPlugins
          startChains: {a: [jsonCodec, httpTransport]}           | 1:19: Expected 'host' as the first member
          startChains: {a: [host]}                               | Expected a list of the host, any codecs
          startChains: {a: [host, jsnCodec, httpTransport]}      | 1:25: Expected a plug-in: one of
          startChains: {a: [host, {jsonCodec: , x: 1}]}          | with its settings indented below it
          startChains: {a: [host: {channels: x}, httpTransport]} | but found 'channels'
          startChains: {a: [host, httpTransport: {url: "${U}"}]} | Expected a value for ${U}
          startChains: {a: [host, httpTransport: {url: "@{u}"}]} | from the maker of a dynamic chain
          startChains: {events-jms: off}                         | other than those of the two default chains
          dynamicChains: {a: [host, nothing]}                    | Expected a plug-in
          connectivityPlugins: {jsonCodec: {class: a.B}}         | a name that no built-in plug-in has
          connectivityPlugins: {a: {libraryName: b}}             | Expected class or classpath
          connectivityPlugins: {a: {class: a.B}}                 | 1: a failed in loading: Expected the class
          connectivityPlugins: {a: {class: java.lang.String}}    | to be a Codec, a Transport or
          connectivityPlugins: {a: {class: a.B, classpath: x}}   | Expected a jar or folder at
          dynamicChainManagers: {a: {transport: httpTransport}}  | whose class is a ChainManager
          startChains: {a: [host, jsonCodec]}                    | Expected a transport as the last member
          startChains: {a: [host, httpTransport, httpTransport]} | Expected a codec before the last member
          startChains: {a: [host, httpTransport: {url: x}]}      | begins with http://
          startChains: {a: [host, httpTransport: {ulr: x}]}      | httpTransport of the chain a failed
          """)
  void aMistakeIsNamedWithItsPlace(String yaml, String message) {
    assertThatThrownBy(() -> new Chains(read(yaml), new MemoryHost()).start())
        .isInstanceOf(ChainException.class)
        .hasMessageStartingWith("connectivity.yaml:1:")
        .hasMessageContaining(message);
  }
}
