@import dev.procession.engine.kpi.Kpi
@import dev.procession.web.kpi.PeriodChange
@import dev.procession.web.kpi.Headline
@import dev.procession.web.kpi.Tiles
@param Tiles.Tile tile
!{Headline headline = tile.headline(); PeriodChange change = tile.change();}
<p class="note">
  ${headline.period()}
  @if(!headline.target().isEmpty())
    · Target ${headline.target()}
  @endif
</p>
<div class="result">
  <a class="value" href="${headline.instances()}" title="Show the instances behind it"
  >${headline.figure()} <small>${headline.unit()}</small></a>
  @if(headline.status() != null)
    @template.part.badge(headline.tone(), headline.verdict())
  @elseif(headline.isTooEarly())
    @template.part.badge("unknown", "Too early to tell")
  @endif
</div>
@if(headline.standing().end() != null)
  <p class="note heading-for">
    Heading for <b>${headline.words().expected()}</b>
    @if(!headline.words().range().isEmpty())
      <span title="About four periods in five end within this range">(likely ${headline.words().range()})</span>
    @endif
  </p>
@endif
@if(headline.value() == null)
  <p class="note">No value in this period</p>
@endif
@if(headline.approximate())
  <p class="note">${headline.kpi().definition() instanceof Kpi.Derived ? "From approximate figures" : "Approximate, within 1%"}</p>
@endif
@if(change != null)
  <p class="note change"><b class="${change.tone()}">${change.amount()}</b> ${change.since()}</p>
@endif
@if(!tile.parts().isEmpty())
  <p class="note parts">
    @for(Headline part : tile.parts())
      <a href="${part.instances()}">${part.kpi().title()}: ${part.text()}</a>
    @endfor
  </p>
@endif
