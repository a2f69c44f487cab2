package dev.procession.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Fails a test that leaves a temporary file of Procession's behind. */
final class NoTemporaryFiles implements BeforeEachCallback, AfterEachCallback {
  private List<String> before = List.of();

  @Override
  public void beforeEach(ExtensionContext context) {
    before = files();
  }

  @Override
  public void afterEach(ExtensionContext context) {
    assertThat(files()).isSubsetOf(before);
  }

  private static List<String> files() {
    return Stream.of(new File(System.getProperty("java.io.tmpdir")).list())
        .filter(name -> name.startsWith("procession-"))
        .toList();
  }
}
