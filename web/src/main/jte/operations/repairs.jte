@import com.fasterxml.jackson.databind.JsonNode
@import dev.procession.ejb.operations.repair.RepairLists
@import dev.procession.ejb.operations.repair.StoredRejection
@import dev.procession.ejb.user.User
@import dev.procession.web.instance.Repaired
@import dev.procession.web.page.Freshness
@import dev.procession.web.page.Links
@import dev.procession.engine.wording.Wording
@import dev.procession.web.repair.RepairPages
@param RepairPages.View page
@param User user
@template.part.frame(title = "Repairs", user = user, section = "Operations", content = @`
  @template.part.live(heading = "Operations", freshness = Freshness.of(page.status()),
      controls = @`@template.part.operationTabs("Repairs")`, content = @`
    <h2>Parked instances <span class="quiet">· ${Wording.number(page.status().parked())}</span></h2>
    <ul class="card entries" id="parked">
      @for(RepairPages.Parked parked : page.parked().items())
        !{String address = Links.instance(parked.process(), parked.id());}
        !{JsonNode fault = parked.fault();}
        <li>
          <div>
            <a href="${address}">${parked.id()}</a> in ${parked.process()}${Repaired.where(fault)}
            <p class="quiet">${fault.path("reason").asText()}, at <code>${fault.path("place").asText()}</code></p>
          </div>
          @template.part.action(api = "POST /api" + address + "/retry", text = "Retry", say = "{result}",
              version = parked.version())
          @if(Repaired.hasEvent(fault))
            @template.part.action(api = "POST /api" + address + "/skip", text = "Skip the event", say = "{result}",
                confirm = "Leave " + Repaired.eventOf(fault) + " out for good?", version = parked.version())
          @endif
        </li>
      @else
        <li class="quiet">${page.isFirst("parked") ? "No instance is parked." : "No further instance is parked."}</li>
      @endfor
    </ul>
    @template.part.pager(page.address(), page.isFirst("parked"), page.parked().next(), "parked")
    <h2>Rejected messages <span class="quiet">· ${Wording.number(page.status().rejected())}</span></h2>
    <ul class="card entries" id="rejected">
      @for(RepairLists.RejectionLine rejection : page.rejected().items())
        !{String api = "POST /api/rejected/" + rejection.id();}
        !{String version = StoredRejection.versionOf(rejection.id(), false);}
        <li>
          <div>
            <a href="/operations/repairs/${rejection.id()}">Message ${rejection.id()}</a>,
            in the chain ${rejection.chain()}, ${Wording.time(rejection.received())}
            <p class="quiet">${rejection.reason()}</p>
          </div>
          @template.part.action(api = api + "/retry", text = "Retry", say = "{result}", version = version)
          @template.part.action(api = api + "/skip", text = "Skip", confirm = "Give this message up?",
              say = "{result}", version = version)
        </li>
      @else
        <li class="quiet">${page.isFirst("rejected") ? "No message is rejected." : "No earlier message is rejected."}</li>
      @endfor
    </ul>
    @template.part.pager(page.address(), page.isFirst("rejected"), page.rejected().next(), "rejected")
    <h2>Latest repairs</h2>
    <ul class="card entries" id="repairs">
      @for(RepairLists.Entry repair : page.repairs().items())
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
        <li class="quiet">${page.isFirst("repairs") ? "Nothing has been repaired." : "Nothing was repaired earlier."}</li>
      @endfor
    </ul>
    @template.part.pager(page.address(), page.isFirst("repairs"), page.repairs().next(), "repairs")
  `)
`)
