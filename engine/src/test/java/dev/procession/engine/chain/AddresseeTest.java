package dev.procession.engine.chain;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AddresseeTest {
  private static final Map<String, String> CLAIMS = Map.of("shop", "orders");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          free        | {'process': 'orders', 'subject': 'A'}                   | orders | A
          free        | {'Process': 'orders', 'SUBJECT': 'A'}                   | orders | A
          free        | {'process': 'claims', 'source': 'shop', 'subject': 'A'} | claims | A
          free        | {'source': 'shop', 'partitionkey': 17}                  | orders | 17
          free        | {'source': 'orders', 'subject': 'A', 'data': {'cut      | orders | A
          free        | {'source': 'shop', 'channel': 'news'}                   |        |
          free        | {'data': {'process': 'orders', 'subject': 'A'}}         |        |
          free        | <order process='orders' subject='A'/>                   |        |
          free        | {'process': 'orders', 'subject': 'A\\u0000'}            | orders |
          bound       | {'source': 'till', 'subject': 'A'}                      | orders | A
          bound       | {'process': 'claims', 'subject': 'A'}                   | claims | A
          bound       | no JSON                                                 | orders |
          copying     | {'eventId': 1, 'orderId': 'A', 'status': 'P', 'at': 0}  | orders | A
          copying     | {'orderId': 17.0}                                       | orders | 17
          copying     | {'orderId': 'A', 'process': 'claims', 'subject': 'B'}   | orders | A
          copying     | {'orderId': 'A', 'status': oops}                        | orders | A
          translating | {'order': 17, 'status': 'X', 'at': 'soon'}              | orders | 17
          moving      | {'kind': 'claims', 'order': {'no': 17, oops             | claims | 17
          moving      | {'order': {'no': 17}, 'source': 'shop'}                 | moving | 17
          """)
  void aRejectedMessageBelongsWhereItsEventWouldHaveGone(
      String chain, String body, String process, String instance, @TempDir Path folder)
      throws IOException {
    MappedChains chains = new MappedChains(folder, MappedChains.FILE);

    Addressee addressee = chains.chain(chain).addresseeOf(chains.rejected(chain, body));

    assertThat(addressee.processUnder(CLAIMS)).isEqualTo(process);
    assertThat(addressee.instance()).isEqualTo(instance);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'id': 4, 'process': 'orders', 'instance': 'A'}                          | orders | A
          {'id': 4, 'process': 'orders', 'instance': null}                         | orders |
          {'data': [{'a': 1.5}], 'process': 'orders', 'channel': 'c', 'subject': 7} | orders | 7
          """)
  void anAlertOrAnEventInTheOutboxBelongsToWhatItNames(
      String json, String process, String instance) {
    assertThat(Addressee.of(json.replace('\'', '"')))
        .isEqualTo(new Addressee(process, null, instance));
  }
}
