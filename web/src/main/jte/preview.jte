@import dev.procession.engine.wording.Wording
@import dev.procession.web.kpi.Headline
@import dev.procession.web.kpi.Previews
@param Previews.Preview page
!{Headline headline = page.tile().headline();}
<%-- Its links would lead to a KPI that does not exist yet. --%>
<div inert>@template.part.tile(page.tile())</div>
<p class="quiet">
  It reads ${headline.text()}, computed
  @if(page.sampled() < page.instances())
    from the latest ${Wording.number(page.sampled())} of ${Wording.count(page.instances(), "instance")}.
    Saving fills in the whole history.
  @else
    from the whole history.
  @endif
</p>
@if(page.wouldPark() > 0)
  @template.part.notice(tone = "bad", content = @`
    <b>It cannot be computed for ${Wording.count(page.wouldPark(), "instance")},</b> which saving would park.
  `)
@endif
