package dev.procession.web.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.net.PercentEscaper;
import io.undertow.servlet.handlers.ServletRequestContext;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.StreamingOutput;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import org.apache.commons.io.function.IOConsumer;

/** A file of text that is sent while it is written. */
public record Download(String name, String mediaType, IOConsumer<Writer> content) {
  private static final PercentEscaper NAMES = new PercentEscaper("-._", false);

  /** With {@code bom=true} it begins with a byte-order mark, by which Excel knows UTF-8. */
  public Response answer(Parameters parameters) {
    boolean withByteOrderMark = parameters.isTrue("bom");
    StreamingOutput body = bytes -> send(withByteOrderMark, bytes);
    return Response.ok(body, mediaType + ";charset=UTF-8")
        .header(
            HttpHeaders.CONTENT_DISPOSITION, "attachment; filename*=UTF-8''" + NAMES.escape(name))
        .build();
  }

  private void send(boolean withByteOrderMark, OutputStream bytes) throws IOException {
    Writer out = new BufferedWriter(new OutputStreamWriter(bytes, UTF_8));
    try {
      if (withByteOrderMark) {
        out.write('\uFEFF');
      }
      content.accept(out);
      out.flush();
    } catch (RuntimeException e) {
      // The container would end the response normally, and half a file would look complete.
      ServletRequestContext request = ServletRequestContext.requireCurrent();
      if (request.getOriginalResponse().isCommitted()) {
        request.getExchange().getConnection().close();
      }
      throw e;
    }
  }
}
