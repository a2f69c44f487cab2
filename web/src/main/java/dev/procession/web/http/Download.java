package dev.procession.web.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.net.PercentEscaper;
import io.undertow.servlet.handlers.ServletRequestContext;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.StreamingOutput;
import java.io.BufferedOutputStream;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import org.apache.commons.io.function.IOConsumer;

/**
 * A file that is sent while it is written.
 *
 * @param isText whether it is text in UTF-8
 */
public record Download(
    String name, String mediaType, boolean isText, IOConsumer<OutputStream> content) {
  private static final PercentEscaper NAMES = new PercentEscaper("-._", false);

  /** A file of text. */
  public Download(String name, String mediaType, IOConsumer<Writer> text) {
    this(
        name,
        mediaType,
        true,
        bytes -> {
          Writer out = new BufferedWriter(new OutputStreamWriter(bytes, UTF_8));
          text.accept(out);
          out.flush();
        });
  }

  /** With {@code bom=true} text begins with a byte-order mark, by which Excel knows UTF-8. */
  public Response answer(Parameters parameters) {
    boolean withByteOrderMark = parameters.isTrue("bom");
    if (withByteOrderMark && !isText) {
      throw Refusal.badRequest("Expected no byte-order mark for a file that is not text");
    }
    StreamingOutput body = bytes -> send(withByteOrderMark, bytes);
    return Response.ok(body, isText ? mediaType + ";charset=UTF-8" : mediaType)
        .header(
            HttpHeaders.CONTENT_DISPOSITION, "attachment; filename*=UTF-8''" + NAMES.escape(name))
        .build();
  }

  private void send(boolean withByteOrderMark, OutputStream bytes) throws IOException {
    // The buffer keeps the response open to an error's status until there is more than the mark.
    OutputStream out = new BufferedOutputStream(bytes);
    try {
      if (withByteOrderMark) {
        out.write("\uFEFF".getBytes(UTF_8));
      }
      content.accept(out);
      out.flush();
    } catch (IOException | RuntimeException e) {
      // The container would end the response normally, and half a file would look complete.
      ServletRequestContext request = ServletRequestContext.requireCurrent();
      if (request.getOriginalResponse().isCommitted()) {
        request.getExchange().getConnection().close();
      }
      throw e;
    }
  }
}
