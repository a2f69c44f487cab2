package dev.procession.web.chain;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import com.google.common.collect.Lists;
import dev.procession.ejb.delivery.ListenerDeliverer;
import dev.procession.ejb.delivery.ListenerRows;
import dev.procession.ejb.intake.ChainOperations;
import dev.procession.ejb.operations.Status;
import dev.procession.ejb.operations.StatusReader;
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
  @Inject ChainOperations chains;
  @Inject ListenerDeliverer listeners;
  @Inject StatusReader statuses;

  /** What the page shows. */
  public record View(
      List<ChainOperations.Summary> chains, List<ListenerRows.Summary> listeners, Status status) {}

  @GET
  @Produces(Html.MEDIA_TYPE)
  public Html show() {
    return new Html(
        "operations/chains", new View(chains.list(), listeners.list(), statuses.read()));
  }

  /** A chain's plug-ins in the order in which input passes them, its channels, and its maker. */
  public static String describe(ChainOperations.Summary chain) {
    boolean dynamic = chain.maker() != null && chain.maker() != Chain.Maker.FILE;
    return Stream.of(
            String.join(" → ", Lists.reverse(chain.members())),
            chain.channels().isEmpty() ? "" : "sends " + String.join(", ", chain.channels()),
            dynamic ? "made by a " + Ascii.toLowerCase(String.valueOf(chain.maker())) : "")
        .filter(part -> !part.isEmpty())
        .collect(joining(" · "));
  }

  public static String label(ChainOperations.State state) {
    return state == ChainOperations.State.WAITING
        ? "Waiting for the application"
        : Wording.label(Ascii.toLowerCase(state.name()));
  }

  public static String tone(ChainOperations.State state) {
    return switch (state) {
      case RUNNING -> "running";
      case STARTING, WAITING, PAUSED, ABSENT -> "warning";
      case DISCONNECTED -> "bad";
    };
  }

  /** Whether an operator may want to give up what the chain has yet to send. */
  public static boolean isStuck(ChainOperations.Summary chain) {
    return chain.state() == ChainOperations.State.ABSENT
        || (chain.waiting() > 0 && chain.trouble() != null);
  }
}
