package dev.procession.engine.monitor;

import dev.procession.engine.language.Program;
import dev.procession.engine.language.syntax.Place;
import dev.procession.engine.language.syntax.SourceException;
import dev.procession.engine.language.value.EvaluationException;
import dev.procession.engine.language.value.EventValue;
import dev.procession.engine.language.value.Meter;
import dev.procession.engine.language.value.TextReader;
import dev.procession.engine.language.value.Type;
import org.jspecify.annotations.Nullable;

/** Reads the lines of a {@code .evt} file, in order. For one thread. */
public final class EventFile {
  /** The last second of the year 9999. */
  private static final double MAX_SECONDS = 253_402_300_799.0;

  private final String name;
  private final Program types;

  private boolean inComment;

  /** What a line asks for. */
  public sealed interface Entry {}

  /** An event; without a channel of its own, for the default one. */
  public record Send(String channel, EventValue event) implements Entry {}

  /** {@code &TIME}, or with {@code isSet} {@code &SETTIME}: a time in microseconds since 1970. */
  public record Time(long micros, boolean isSet) implements Entry {}

  /** {@code BATCH}: a time in microseconds since the start. */
  public record Batch(long micros) implements Entry {}

  /** Takes the file's name, for messages, and the program through which types are found. */
  public EventFile(String name, Program types) {
    this.name = name;
    this.types = types;
  }

  /**
   * Reads the next line, or gives null for one that asks for nothing.
   *
   * @throws SourceException if it is not valid; the lines after it can still be read
   */
  public @Nullable Entry read(int number, String line) {
    String text = withoutComments(line.startsWith("\uFEFF") ? line.substring(1) : line);
    if (text.isBlank()) {
      return null;
    }
    TextReader reader = new TextReader(text, types::type, new Meter());
    try {
      Entry entry = entry(reader);
      reader.take(';');
      reader.expectEnd();
      return entry;
    } catch (EvaluationException e) {
      throw new SourceException(new Place(name, number, reader.position() + 1), e.problem());
    }
  }

  private static @Nullable Entry entry(TextReader reader) {
    if (reader.takeWord("BATCH")) {
      return new Batch(micros((Double) reader.read(Type.FLOAT) / 1000));
    } else if (reader.takeWord("&FLUSHING")) {
      // Every event is handled in full before the next, which is all that this can ask for.
      argument(reader);
      return null;
    } else if (reader.takeWord("&TIME")) {
      return new Time(micros(argument(reader)), false);
    } else if (reader.takeWord("&SETTIME")) {
      return new Time(micros(argument(reader)), true);
    }
    String channel = ChannelSubscriptions.DEFAULT;
    if (reader.comes('"')) {
      channel = (String) reader.read(Type.STRING);
      reader.expect(',');
    }
    return new Send(channel, reader.event());
  }

  private static double argument(TextReader reader) {
    reader.expect('(');
    double value = (Double) reader.read(Type.FLOAT);
    reader.expect(')');
    return value;
  }

  private static long micros(double seconds) {
    if (!(seconds >= 0 && seconds <= MAX_SECONDS)) {
      throw EvaluationException.argument("a time from 0 to the year 9999", seconds + " seconds");
    }
    return Math.round(seconds * 1e6);
  }

  /** Puts spaces for comments, so that columns stay. */
  private String withoutComments(String line) {
    StringBuilder text = new StringBuilder(line);
    boolean inString = false;
    for (int at = 0; at < line.length(); at++) {
      char next = line.charAt(at);
      if (inString) {
        at += next == '\\' ? 1 : 0;
        inString = next != '"';
      } else if (line.startsWith(inComment ? "*/" : "/*", at)) {
        inComment = !inComment;
        text.setCharAt(at, ' ');
        text.setCharAt(++at, ' ');
      } else if (inComment) {
        text.setCharAt(at, ' ');
      } else if (next == '#' || line.startsWith("//", at)) {
        return text.substring(0, at);
      } else {
        inString = next == '"';
      }
    }
    return text.toString();
  }
}
