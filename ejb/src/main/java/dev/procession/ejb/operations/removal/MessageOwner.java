package dev.procession.ejb.operations.removal;

import dev.procession.engine.chain.Addressee;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A process, as messages name it: outright, or by a source.
 *
 * @param claims the process that claims each source
 */
record MessageOwner(String process, Map<String, String> claims) {
  boolean has(Addressee addressee) {
    return process.equals(addressee.processUnder(claims));
  }

  /** The sources whose events are this process's unless they name another. */
  String[] sources() {
    return Stream.concat(Stream.of(process), claims.keySet().stream())
        .filter(source -> has(new Addressee(null, source, null)))
        .toArray(String[]::new);
  }
}
