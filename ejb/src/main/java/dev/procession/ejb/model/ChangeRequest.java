package dev.procession.ejb.model;

import dev.procession.ejb.query.Precondition;
import dev.procession.ejb.query.UnconfirmedException;
import java.util.List;

/**
 * Who asks for a deployment or a KPI edit, and on what terms.
 *
 * @param confirmed whether it may remove instances and take other KPIs out of force
 */
public record ChangeRequest(String user, Precondition precondition, boolean confirmed) {

  /** One question names all the losses, since one answer confirms them all. */
  void checkConfirmed(List<String> losses) {
    if (!confirmed && !losses.isEmpty()) {
      throw new UnconfirmedException(String.join(". ", losses), "true");
    }
  }
}
