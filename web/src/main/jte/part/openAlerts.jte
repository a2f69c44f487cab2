@import dev.procession.ejb.delivery.alert.Alerts
@import dev.procession.web.page.Links
@import dev.procession.engine.wording.Wording
@param String process
@param long count
<div>
  <dt>Open alerts</dt>
  <dd><a href="${Links.alerts(process)}">${Wording.number(count)}${count < Alerts.MOST_COUNTED ? "" : "+"}</a></dd>
</div>
