package dev.procession.ejb.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.procession.engine.language.syntax.Source;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import java.time.ZoneId;
import org.hibernate.annotations.Immutable;

/**
 * A source that was injected. Stored state names its code by the number, so none is ever removed.
 */
@Entity
@Immutable
@Table(name = "program")
public class StoredProgram {
  @Id int number;
  String file;
  byte[] source;

  /** The zone of {@code at}. That of the first program holds for all. */
  String zone;

  Instant injected;
  String injectedBy;

  protected StoredProgram() {}

  StoredProgram(int number, Source text, Instant injected, String injectedBy) {
    this.number = number;
    this.injected = injected;
    this.injectedBy = injectedBy;
    file = text.start().file();
    source = text.text().getBytes(UTF_8);
    zone = ZoneId.systemDefault().getId();
  }

  Source text() {
    return Source.of(file, new String(source, UTF_8));
  }
}
