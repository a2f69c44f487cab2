package com.example;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.util.Objects.requireNonNullElse;

import dev.procession.api.CustomListener;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Appends a row for each event to a CSV file: the listener's name, and then some fields. The
 * arguments are the file and the names of those fields.
 */
public final class CsvListener implements CustomListener {
  /** Each output has its own object, and several may write at once. */
  private static final Object WRITING = new Object();

  private Path file = Path.of("");
  private List<String> fields = List.of();
  private String name = "";

  @Override
  public void setArgs(String[] args, String statementName) {
    if (args.length == 0) {
      throw new IllegalArgumentException("Expected a file as the first argument, but found none");
    }
    file = Path.of(args[0]);
    fields = List.of(args).subList(1, args.length);
    name = statementName;
  }

  @Override
  public void update(Map<String, @Nullable Object>[] newEvents) {
    StringBuilder rows = new StringBuilder();
    for (Map<String, @Nullable Object> event : newEvents) {
      rows.append(cell(name));
      fields.forEach(field -> rows.append(',').append(cell(event.get(field))));
      rows.append('\n');
    }
    try {
      synchronized (WRITING) {
        Files.writeString(file, rows, CREATE, APPEND);
      }
    } catch (IOException e) {
      // The server logs and counts what is thrown.
      throw new UncheckedIOException(e);
    }
  }

  private static String cell(@Nullable Object value) {
    String text = requireNonNullElse(value, "").toString();
    return text.matches("[^,\"\r\n]*") ? text : '"' + text.replace("\"", "\"\"") + '"';
  }
}
