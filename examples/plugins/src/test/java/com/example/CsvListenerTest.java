package com.example;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CsvListenerTest {
  @TempDir Path folder;

  @SafeVarargs
  private static void output(Path file, Map<String, Object>... events) {
    CsvListener listener = new CsvListener();
    listener.setArgs(new String[] {file.toString(), "machine", "reason"}, "held");
    listener.update(events);
  }

  @Test
  void eachEventAddsARow() {
    Path file = folder.resolve("holds.csv");
    output(file, Map.of("machine", "press", "reason", "a \"jam\", again"));
    output(file);
    output(file, Map.of("machine", "oven"));
    assertThat(file).hasContent("held,press,\"a \"\"jam\"\", again\"\nheld,oven,\n");
  }

  @Test
  void aFailureIsThrownForTheServerToCount() {
    assertThatThrownBy(() -> output(folder.resolve("missing/holds.csv"), Map.of()))
        .isInstanceOf(UncheckedIOException.class);
  }

  @Test
  void theFileMustBeNamed() {
    assertThatThrownBy(() -> new CsvListener().setArgs(new String[0], "held"))
        .hasMessage("Expected a file as the first argument, but found none");
  }
}
