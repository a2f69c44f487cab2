package dev.procession.engine.chain.codec;

import static dev.procession.engine.event.RejectionReasons.expected;
import static dev.procession.engine.event.RejectionReasons.quoted;

import dev.procession.api.chain.Message;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Between bytes and text. What does not fit the charset is refused and never replaced. */
final class Encodings {
  static final Pattern PARAMETER = Pattern.compile("(?i);\\s*charset\\s*=\\s*\"?([^\\s;\"]+)\"?");

  private Encodings() {}

  static Charset named(String name) {
    try {
      return Charset.forName(name.strip());
    } catch (IllegalArgumentException e) {
      throw expected("a charset such as UTF-8", quoted(name));
    }
  }

  /** The charset in a message's content type. */
  static @Nullable Charset statedBy(Message message) {
    Matcher parameter = PARAMETER.matcher(String.valueOf(message.text(Message.CONTENT_TYPE)));
    return parameter.find() ? named(parameter.group(1)) : null;
  }

  static String decode(byte[] bytes, Charset charset) {
    ByteBuffer input = ByteBuffer.wrap(bytes);
    try {
      return withoutByteOrderMark(charset.newDecoder().decode(input).toString());
    } catch (CharacterCodingException e) {
      throw expected("text in " + charset, "other bytes at offset " + input.position());
    }
  }

  static byte[] encode(String text, Charset charset) {
    CharBuffer input = CharBuffer.wrap(text);
    try {
      ByteBuffer encoded = charset.newEncoder().encode(input);
      byte[] bytes = new byte[encoded.remaining()];
      encoded.get(bytes);
      return bytes;
    } catch (CharacterCodingException e) {
      throw expected(
          "text that " + charset + " can hold",
          "the character U+%04X".formatted(text.codePointAt(input.position())));
    }
  }

  /** The message with text as its payload, and with the media type unless it states one. */
  static Message withText(Message message, String text, String mediaType) {
    Message changed = message.withPayload(text);
    return changed.text(Message.CONTENT_TYPE) == null
        ? changed.with(Message.CONTENT_TYPE, mediaType)
        : changed;
  }

  static String withoutByteOrderMark(String text) {
    return text.startsWith("\uFEFF") ? text.substring(1) : text;
  }

  /** The payload of a message that does not hold bytes. */
  static String textOf(Message message) {
    if (message.payload() instanceof String text) {
      return withoutByteOrderMark(text);
    }
    throw expected(
        "bytes or text as the payload",
        quoted(message.payload()) + "; check the order of the chain's codecs");
  }
}
