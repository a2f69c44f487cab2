package dev.procession.engine.chain.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import dev.procession.engine.chain.codec.CodecFixture;
import java.io.IOException;
import java.util.List;

/** One instance of each format, and its events in short. */
final class Samples {
  private Samples() {}

  static String read(String name) throws IOException {
    return Resources.toString(Resources.getResource("formats/" + name), UTF_8);
  }

  static List<String> outline(CodecFixture codecs) {
    return codecs.events().stream()
        .map(
            event ->
                event.activityOrType()
                    + (event.lifecycle() == null ? "" : " " + event.lifecycle())
                    + (event.stepId() == null ? "" : " #" + event.stepId())
                    + (event.resource() == null ? "" : " by " + event.resource())
                    + (event.ends() ? " ends" : ""))
        .toList();
  }
}
