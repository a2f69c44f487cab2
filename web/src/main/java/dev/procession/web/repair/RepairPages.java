package dev.procession.web.repair;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Streams;
import dev.procession.ejb.analysis.Instances;
import dev.procession.ejb.operations.Status;
import dev.procession.ejb.operations.StatusReader;
import dev.procession.ejb.operations.repair.RepairLists;
import dev.procession.ejb.operations.repair.Repairs;
import dev.procession.ejb.operations.repair.StoredRejection;
import dev.procession.ejb.store.Page;
import dev.procession.ejb.store.Paging;
import dev.procession.ejb.user.Role;
import dev.procession.engine.chain.codec.MetadataFields;
import dev.procession.web.http.Json;
import dev.procession.web.http.Parameters;
import dev.procession.web.page.Html;
import dev.procession.web.page.Links;
import jakarta.annotation.security.RolesAllowed;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** What was set aside, and what has been done about it. */
@Path("operations/repairs")
@Produces(Html.MEDIA_TYPE)
@RolesAllowed(Role.ADMIN)
public class RepairPages {
  private static final int ROWS = 50;

  /** The form of a mapped message has a field for each of these, even if the value is missing. */
  private static final List<String> MAIN_ATTRIBUTES = List.of("subject", "type", "time", "process");

  @Inject Parameters parameters;
  @Inject Instances instances;
  @Inject Repairs repairs;
  @Inject RepairLists lists;
  @Inject StatusReader statuses;

  /** A parked instance, with the version that a repair sends as {@code If-Match}. */
  public record Parked(String process, String id, JsonNode fault, String version) {}

  /** What the list's template shows. Each list has its cursor in the parameter of its name. */
  public record View(
      Status status,
      String address,
      Page<Parked> parked,
      Page<RepairLists.RejectionLine> rejected,
      Page<RepairLists.Entry> repairs) {
    public boolean isFirst(String list) {
      return Links.with(address, list, null).equals(address);
    }
  }

  /**
   * What a message's template shows.
   *
   * @param mapped whether its metadata is to be its event's attributes
   */
  public record MessageView(RejectedAnswer message, boolean mapped, Map<String, String> fields) {}

  @GET
  public Html list() {
    return new Html(
        "operations/repairs",
        new View(
            statuses.read(),
            Links.withQueryOf("/operations/repairs", parameters),
            parked(new Paging(ROWS, parameters.text("parked"))),
            lists.rejected(new Paging(ROWS, parameters.text("rejected"))),
            lists.repairs(new Paging(ROWS, parameters.text("repairs")))));
  }

  private Page<Parked> parked(Paging paging) {
    Page<Instances.Parked> page = instances.parked(null, paging);
    return new Page<>(
        Streams.zip(
                page.items().stream(),
                repairs.versions(page.items()).stream(),
                (each, version) ->
                    new Parked(
                        each.process(),
                        each.instance().id(),
                        Json.read(Objects.toString(each.instance().faultJson(), "{}")),
                        version))
            .toList(),
        page.next());
  }

  @GET
  @Path("{id}")
  public Html rejected(@PathParam("id") long id) {
    StoredRejection stored = RejectedAnswer.find(lists, id);
    RejectedAnswer message = RejectedAnswer.of(stored);
    Map<String, String> fields = new LinkedHashMap<>();
    if (stored.isMapped()) {
      MAIN_ATTRIBUTES.forEach(name -> fields.put(MetadataFields.PREFIX + name, ""));
    }
    fields.putAll(message.fields());
    return new Html("operations/rejected", new MessageView(message, stored.isMapped(), fields));
  }
}
