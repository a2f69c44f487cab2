@import dev.procession.web.map.Bottleneck
@param Bottleneck bottleneck
<p class="notice bad" id="bottleneck">
  <b>▲&nbsp;Bottleneck</b>
  <span><a href="${bottleneck.target().instances()}">${bottleneck.subject()}</a> ${bottleneck.text()}</span>
</p>
