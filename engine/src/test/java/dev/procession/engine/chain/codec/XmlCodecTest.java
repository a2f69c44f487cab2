package dev.procession.engine.chain.codec;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.procession.api.chain.Message;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class XmlCodecTest {
  private final CodecFixture whole =
      new CodecFixture(new XmlCodec(CodecFixture.setup("root: order")));
  private final CodecFixture split =
      new CodecFixture(new XmlCodec(CodecFixture.setup("split: order")));

  @Test
  void childrenAreFieldsAndRepeatsAreLists() {
    whole.receive(
        """
        <s:order xmlns:s="urn:shop" s:id="7">
          <line>a &amp; b</line><line><![CDATA[<c>]]></line>
          <price currency="EUR">19.90</price><note/>
        </s:order>""");

    assertThat(JsonValues.write(whole.payloads().get(0)).replace('"', '\''))
        .isEqualTo(
            "{'@id':'7','line':['a & b','<c>'],"
                + "'price':{'@currency':'EUR','#text':'19.90'},'note':''}");
  }

  @Test
  void theRootsNameCanBeKept() {
    CodecFixture codecs = new CodecFixture(new XmlCodec(CodecFixture.setup("keepRoot: true")));

    assertThat(codecs.receive("<paid><id>7</id></paid>").payloads())
        .containsExactly(Map.of("paid", Map.of("id", "7")));
  }

  @Test
  void theDeclaredEncodingComesBeforeTheContentTypes() {
    String body = "<a><city>Köln</city></a>";
    String declared = "\r\n<?xml version='1.0' encoding='ISO-8859-1'?>" + body;

    whole.receive(
        Message.of(declared.getBytes(ISO_8859_1)).with("contentType", "a/b;charset=utf8"));
    whole.receive(Message.of(body.getBytes(ISO_8859_1)).with("contentType", "a/b;charset=latin1"));
    whole.receive(body.getBytes(UTF_16)).receive(("\uFEFF" + body).getBytes(UTF_8));
    whole.receive("\uFEFF" + declared).receive(body.getBytes(ISO_8859_1));

    assertThat(whole.payloads()).hasSize(5).containsOnly(Map.of("city", "Köln"));
    assertThat(whole.reasons()).singleElement().asString().contains("UTF-8");
  }

  @Test
  void noEntityIsRead(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("note.txt"), "private");

    whole.receive("<!DOCTYPE a [<!ENTITY e SYSTEM '%s'>]><a>&e;</a>".formatted(file.toUri()));

    assertThat(whole.passed).isEmpty();
    assertThat(whole.reasons()).singleElement().asString().contains("Undeclared general entity");
  }

  @Test
  void whatComesBeforeAnErrorPassesAndTheDocumentIsKept() {
    String xml = "<all><day><order id='1'/></day><order id='2'/>\n<order></all>";

    assertThat(split.receive(xml).payloads())
        .containsExactly(Map.of("@id", "1"), Map.of("@id", "2"));
    assertThat(split.kept()).containsExactly(xml);
    assertThat(split.reasons().get(0)).startsWith("Expected XML, but found an error in line 2");
  }

  @Test
  void anEmptyWrapperIsFineButAnotherDocumentIsNot() {
    split.receive("<all xmlns='urn:shop'>\n</all>").receive("<all><invoice/></all>");

    assertThat(split.reasons())
        .containsExactly("Expected the element <order>, but found none in <all>");
  }

  @Test
  void anElementOverALimitSpoilsNoOther() {
    for (String inner : List.of("x".repeat(5 << 20), "<a>".repeat(64) + "</a>".repeat(64))) {
      split.receive("<all><order>" + inner + "</order><order id='2'/></all>");
    }

    assertThat(split.passed).extracting(it -> it.text(Message.PART)).containsExactly("1", "1");
    assertThat(split.reasons())
        .containsExactly(
            "Expected <order> within the limits, but found one " + MessageParts.TOO_LARGE,
            "Expected <order> within the limits, but found one " + MessageParts.TOO_DEEP);
  }

  @Test
  void aMapGoesOutAsElements() {
    Map<Object, Object> fields = new LinkedHashMap<>();
    fields.put("@id", 7L);
    fields.put("line", List.of("a & b", "c"));
    fields.put(12L, Instant.EPOCH);

    whole.send(fields).send(Map.of("bell", "\u0007"));

    assertThat(whole.payloads())
        .containsExactly(
            "<order id=\"7\"><line>a &amp; b</line><line>c</line>"
                + "<entry key=\"12\">1970-01-01T00:00:00Z</entry></order>");
    assertThat(whole.reasons()).singleElement().asString().startsWith("Expected text that XML can");
  }
}
