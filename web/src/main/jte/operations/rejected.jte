@import dev.procession.ejb.user.User
@import dev.procession.engine.wording.Wording
@import dev.procession.web.repair.RejectedAnswer
@import dev.procession.web.repair.RepairPages
@import java.util.Map
@param RepairPages.MessageView page
@param User user
!{RejectedAnswer message = page.message();}
@template.part.frame(title = "Message " + message.id(), user = user, section = "Operations", content = @`
  <nav class="trail" aria-label="Breadcrumb"><a href="/operations/repairs">Repairs</a> /</nav>
  <h1>Message ${message.id()}</h1>
  @template.part.notice(tone = message.settled() ? "completed" : "bad", content = @`
    <b>${message.settled() ? "Settled" : "Rejected"}.</b> ${message.reason()}.
    It stopped at ${message.plugin()} in the chain ${message.chain()}, on its way ${message.outbound() ? "out" : "in"},
    ${Wording.time(message.received())}.
  `)
  <form class="card narrow stack" data-api="POST /api/rejected/${message.id()}/mend" data-body="json"
        data-version="${message.version()}" data-say="{result}" data-go="/operations/repairs">
    <label>${message.truncated() ? "The beginning of its body" : "Its body"}
      <%-- A browser drops the first line break, which must not be the body's own. --%>
      <textarea name="body" rows="${page.mapped() ? 6 : 12}" readonly="${message.settled()}">${"\n" + message.body()}</textarea>
    </label>
    @if(!page.fields().isEmpty())
      <fieldset class="stack" id="metadata">
        <legend>Its metadata</legend>
        @if(page.mapped() && !message.settled())
          <p class="quiet">
            What you change here is taken as you write it. The chain makes the rest anew from the body.
          </p>
        @endif
        <div class="metadata">
          @for(Map.Entry<String, String> field : page.fields().entrySet())
            <label>${field.getKey()}
              @if(field.getValue().contains("\n") || field.getValue().contains("\r"))
                <textarea name="${field.getKey()}" rows="2" readonly="${message.settled()}">${"\n" + field.getValue()}</textarea>
              @else
                <input name="${field.getKey()}" value="${field.getValue()}" readonly="${message.settled()}">
              @endif
            </label>
          @endfor
        </div>
      </fieldset>
    @endif
    @if(!message.settled())
      <div class="row"><button class="primary">Send it on as written here</button></div>
    @endif
  </form>
`)
