@import com.fasterxml.jackson.databind.JsonNode
@import dev.procession.ejb.instance.Instances
@import dev.procession.ejb.repair.RepairLists
@import dev.procession.ejb.user.User
@import dev.procession.web.http.Json
@import dev.procession.web.page.Freshness
@import dev.procession.web.page.Links
@import dev.procession.engine.wording.Wording
@import dev.procession.web.repair.RepairPages
@import java.util.Objects
@param RepairPages.View page
@param User user
@template.part.frame(title = "Repairs", user = user, section = "Operations", content = @`
  @template.part.live(heading = "Operations", freshness = Freshness.of(page.status()),
      controls = @`@template.part.operationTabs("Repairs")`, content = @`
    <h2>Parked instances <span class="quiet">· ${Wording.number(page.status().parked())}</span></h2>
    <ul class="card entries" id="parked">
      @for(Instances.Parked parked : page.parked())
        !{String address = Links.instance(parked.process(), parked.instance().id());}
        !{JsonNode fault = Json.read(Objects.toString(parked.instance().faultJson(), "{}"));}
        <li>
          <div>
            <a href="${address}">${parked.instance().id()}</a> in ${parked.process()}
            <p class="quiet">${fault.path("reason").asText()}, at <code>${fault.path("place").asText()}</code></p>
          </div>
          @template.part.action("POST /api" + address + "/retry", "Retry")
          @template.part.action("POST /api" + address + "/skip", "Skip the event", "Leave this event out for good?")
        </li>
      @else
        <li class="quiet">No instance is parked.</li>
      @endfor
    </ul>
    <h2>Rejected messages <span class="quiet">· ${Wording.number(page.status().rejected())}</span></h2>
    <ul class="card entries" id="rejected">
      @for(RepairLists.Rejection rejection : page.rejected())
        <li>
          <div>
            <a href="/operations/repairs/${rejection.id()}">Message ${rejection.id()}</a>,
            in the chain ${rejection.chain()}, ${Wording.time(rejection.received())}
            <p class="quiet">${rejection.reason()}</p>
          </div>
          @template.part.action("POST /api/rejected/" + rejection.id() + "/retry", "Retry")
          @template.part.action("POST /api/rejected/" + rejection.id() + "/skip", "Skip", "Give this message up?")
        </li>
      @else
        <li class="quiet">No message is rejected.</li>
      @endfor
    </ul>
    <h2>Latest repairs</h2>
    <ul class="card entries" id="repairs">
      @for(RepairLists.Entry repair : page.repairs())
        <li>
          <div>
            ${Wording.label(repair.action())}:
            @if(repair.instance() == null)
              <a href="/operations/repairs/${repair.rejected()}">message ${repair.rejected()}</a>
            @else
              <a href="${Links.instance(repair.process(), repair.instance())}">${repair.instance()}</a>
              in ${repair.process()}
            @endif
          </div>
          <span class="quiet">${repair.madeBy()} · ${Wording.time(repair.made())}</span>
        </li>
      @else
        <li class="quiet">Nothing has been repaired.</li>
      @endfor
    </ul>
  `)
`)
