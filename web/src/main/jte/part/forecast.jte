@import dev.procession.engine.forecast.Forecast
@import dev.procession.engine.wording.Wording
@import dev.procession.web.instance.InstancePage
@import dev.procession.web.page.Links
@import java.time.Instant
@import java.time.ZoneId
@param InstancePage.View page
!{Forecast forecast = page.details().forecast(); Instant now = Instant.now(); ZoneId zone = page.values().model().zone();}
<section class="card stack" id="forecast">
  <h2>Forecast</h2>
  @if(forecast == null)
    <p class="quiet">There is none yet. It takes some history of instances like this one.</p>
  @else
    <dl class="pairs">
      <div>
        <dt>Expected end</dt>
        <dd>${Wording.ahead(forecast.end(), now)}<small>${Wording.minute(forecast.end(), zone)}</small></dd>
      </div>
      <div>
        <dt>Eight in ten end</dt>
        <dd>
          in ${Wording.range(forecast.earliest(), forecast.latest(), now)}
          <small>${Wording.minute(forecast.earliest(), zone)} to<br>${Wording.minute(forecast.latest(), zone)}</small>
        </dd>
      </div>
    </dl>
    <p class="quiet">
      ${page.details().basis()}. <a href="${Links.queue(page.details().instance().process())}#quality">How good is this?</a>
    </p>
  @endif
</section>
