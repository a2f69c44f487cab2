@import dev.procession.ejb.catalog.StoredDiagram
@import dev.procession.engine.wording.Wording
@import dev.procession.web.model.Version
@import dev.procession.web.page.Links
@param String process
@param Version version
<%-- The ETag of the version if it is the newest, whose diagram can then be changed. --%>
@param String tag
!{String api = "/api" + Links.dashboard(process);}
!{String file = api + "/versions/" + version.version() + "/diagram";}
@if(version.diagram() != null)
  !{String chosen = version.diagram().others().isEmpty() ? "" : version.diagram().bpmnProcess().name() + ", from ";}
  <p>Diagram: ${chosen}<a href="${file}">${version.diagram().file()}</a></p>
  @if(tag != null)
    <div class="row changes">
      @for(StoredDiagram.Choice other : version.diagram().others())
        @template.part.action(api = "POST " + Links.with(api + "/diagram/choose", "bpmnProcess", other.id()),
            text = "Use “" + other.name() + "” instead", version = tag,
            say = "That process of the file is the diagram, in version {version}.")
      @endfor
      @template.part.action(api = "DELETE " + api + "/diagram", text = "Remove the diagram", version = tag,
          say = "The diagram is removed, in version {version}. Deploy the version before it to get it back.")
    </div>
  @endif
@elseif(!version.definitions().isEmpty())
  !{int older = version.definitions().size() - 1;}
  <p>Diagram: the engine’s <a href="${file}">${version.definitions().get(older).title()}</a>${
      older == 0 ? "" : " and " + Wording.count(older, "earlier definition")}</p>
@endif
