@import dev.procession.engine.forecast.Forecast
@import dev.procession.engine.forecast.Outlook
@import dev.procession.engine.wording.Wording
@import dev.procession.web.filter.FilterBar
@import dev.procession.web.forecast.QueueItem
@import dev.procession.web.forecast.QueueOrder
@import dev.procession.web.forecast.QueuePage
@import dev.procession.web.page.Links
@import java.math.BigDecimal
@import java.time.Instant
@import java.time.ZoneId
@param FilterBar bar
@param QueuePage.Listing queue
!{String address = bar.address(); QueueOrder order = queue.order(); ZoneId zone = bar.model().zone(); Instant now = Instant.now();}
!{boolean deadlines = queue.deadlines().pending() > 0; boolean risks = deadlines && queue.forecaster().knowsRisks();}
!{boolean ends = queue.forecaster().knowsEnds();}
<section class="card table queue" id="queue" role="region" aria-label="Work queue" tabindex="0">
  <table>
    <thead>
      <tr>
        @template.queue.heading(address, order, "instance", "Instance")
        @if(risks)
          @template.queue.heading(address, order, "risk", "Risk")
        @endif
        @if(deadlines)
          @template.queue.heading(address, order, "timeLeft", "Time left")
        @endif
        @template.queue.heading(address, order, "age", "Age")
        @template.queue.heading(address, order, "lastActivity", "Stands at")
        @template.queue.heading(address, order, "waiting", "Since")
        @if(ends)
          @template.queue.heading(address, order, "expectedEnd", "Expected end")
        @endif
      </tr>
    </thead>
    <tbody>
      @for(QueueItem item : queue.items().items())
        !{Outlook.DeadlineRisk next = item.deadlines().isEmpty() ? null : item.deadlines().get(0);}
        !{Outlook.DeadlineRisk worst = item.riskiest().orElse(null); Forecast forecast = item.forecast();}
        <tr>
          <th scope="row"><a href="${Links.instance(bar.process(), item.id())}">${item.id()}</a></th>
          @if(risks)
            <td class="explained" data-label="Risk">
              @if(worst == null)
                ${Wording.ABSENT}
              @else
                @template.queue.risk(worst.risk())
                @if(!worst.equals(next))
                  for ${Wording.label(worst.trigger())}, ${Wording.fromNow(worst.due(), now)}
                @endif
                <small>${worst.basis()}</small>
              @endif
            </td>
          @endif
          @if(deadlines)
            <td data-label="Time left">
              @if(next == null)
                ${Wording.ABSENT}
              @else
                ${item.timeLeft() > 0 ? Wording.duration(BigDecimal.valueOf(item.timeLeft())) : "Due"}
                <small>until “${Wording.label(next.trigger())}”</small><small>${Wording.minute(next.due(), zone)}</small>
              @endif
            </td>
          @endif
          <td data-label="Age">${Wording.duration(BigDecimal.valueOf(item.age()))}</td>
          <td data-label="Stands at" title="${item.activity()}">${item.activity()}</td>
          <td data-label="Since">
            ${Wording.duration(BigDecimal.valueOf(item.waiting()))}<small>${Wording.minute(item.latest(), zone)}</small>
          </td>
          @if(ends)
            <td class="explained" data-label="Expected end">
              @if(forecast == null)
                ${Wording.ABSENT}
              @else
                <span title="${Wording.minute(forecast.end(), zone)}">${Wording.ahead(forecast.end(), now)}</span>
                <span class="quiet">(${Wording.range(forecast.earliest(), forecast.latest(), now)})</span>
                <small>${item.basis()}</small>
              @endif
            </td>
          @endif
        </tr>
      @endfor
    </tbody>
  </table>
</section>
<div class="row">
  @if(ends)
    <p class="quiet">Eight in ten should end within the range in brackets.</p>
  @endif
  !{String sort = (order.descending() ? "-" : "") + order.column().name();}
  @template.part.csv(Links.with(bar.links().to("/api" + Links.queue(bar.process())), "sort", sort), "The work queue")
</div>
