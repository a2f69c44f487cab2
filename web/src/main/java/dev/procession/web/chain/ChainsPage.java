package dev.procession.web.chain;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import com.google.common.collect.Lists;
import dev.procession.ejb.chain.ChainDesk;
import dev.procession.ejb.listener.CustomListeners;
import dev.procession.ejb.output.SqlListeners;
import dev.procession.ejb.status.Status;
import dev.procession.ejb.status.Statuses;
import dev.procession.ejb.user.Role;
import dev.procession.engine.chain.Chain;
import dev.procession.engine.wording.Wording;
import dev.procession.web.page.Html;
import jakarta.annotation.security.RolesAllowed;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import java.util.List;
import java.util.stream.Stream;

/** Each chain's state and counts, and those of the custom listeners. */
@Path("operations/chains")
@RolesAllowed(Role.ADMIN)
public class ChainsPage {
  @Inject ChainDesk chains;
  @Inject CustomListeners listeners;
  @Inject Statuses statuses;

  /** What the page shows. */
  public record View(
      List<ChainDesk.Summary> chains, List<SqlListeners.Summary> listeners, Status status) {}

  @GET
  @Produces(Html.MEDIA_TYPE)
  public Html show() {
    return new Html(
        "operations/chains", new View(chains.list(), listeners.list(), statuses.read()));
  }

  /** Its plug-ins in the order in which input passes them, its channels, and who made it. */
  public static String describe(ChainDesk.Summary chain) {
    boolean dynamic = chain.maker() != null && chain.maker() != Chain.Maker.FILE;
    return Stream.of(
            String.join(" → ", Lists.reverse(chain.members())),
            chain.channels().isEmpty() ? "" : "sends " + String.join(", ", chain.channels()),
            dynamic ? "made by a " + Ascii.toLowerCase(String.valueOf(chain.maker())) : "")
        .filter(part -> !part.isEmpty())
        .collect(joining(" · "));
  }

  public static String label(ChainDesk.State state) {
    return state == ChainDesk.State.WAITING
        ? "Waiting for the application"
        : Wording.label(Ascii.toLowerCase(state.name()));
  }

  public static String tone(ChainDesk.State state) {
    return switch (state) {
      case RUNNING -> "running";
      case STARTING, WAITING, PAUSED, ABSENT -> "warning";
      case DISCONNECTED -> "bad";
    };
  }

  /** Whether an operator may want to give up what it has to send. */
  public static boolean isStuck(ChainDesk.Summary chain) {
    return chain.state() == ChainDesk.State.ABSENT
        || (chain.waiting() > 0 && chain.trouble() != null);
  }
}
