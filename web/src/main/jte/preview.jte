@import dev.procession.web.kpi.Headline
@import dev.procession.web.kpi.Previews
@import dev.procession.engine.wording.Wording
@param Previews.Preview page
!{Headline headline = page.tile().headline();}
<%-- Its links would lead to a KPI that does not exist yet. --%>
<div inert>@template.part.tile(page.tile())</div>
<p class="quiet">
  It reads ${headline.text()}
  @if(page.sampled() < page.instances())
    for the latest ${Wording.number(page.sampled())} of ${Wording.count(page.instances(), "instance")}.
    Saving fills in the whole history.
  @else
    for all ${Wording.count(page.instances(), "instance")}.
  @endif
</p>
@if(page.wouldPark() > 0)
  @template.part.notice(tone = "bad", content = @`
    <b>It cannot be computed for ${Wording.count(page.wouldPark(), "instance")},</b> which saving would park.
  `)
@endif
