@import dev.procession.engine.wording.Wording
@import dev.procession.web.explore.GroupBars
@import dev.procession.web.explore.GroupRow
@import dev.procession.web.explore.GroupTable
@import dev.procession.web.kpi.Headline
@param GroupTable table
@param GroupBars bars
!{Headline headline = table.headline(); boolean compared = table.before() != null;}
<section class="card stack" id="picture">
  <div class="heading">
    <h2>
      ${table.title()}
      @if(bars.rows().size() < table.rows().size())
        <span class="quiet">· ${bars.rows().size()} of ${Wording.number(table.rows().size())},
          ${headline.kpi().isAdditive() ? "the largest" : "those with the most instances"}</span>
      @endif
    </h2>
    @if(compared)
      <p class="legend"><span>${headline.period()}</span> <span class="earlier">${table.earlier()}</span></p>
    @endif
  </div>
  <div class="bars paired ${bars.rows().size() <= 7 ? "few" : ""}">
    @for(GroupRow row : bars.rows())
      <a class="line" href="${table.behind(row, compared && row.instances() == 0)}">
        <span class="name">${table.name(row)}</span>
        <svg aria-hidden="true">
          <rect x="${bars.start(row.value())}" width="${bars.length(row.value())}"
                height="${compared ? 62 : 100}%" rx="2"/>
          @if(compared)
            <rect class="earlier" x="${bars.start(row.before())}" width="${bars.length(row.before())}"
                  y="68%" height="32%" rx="2"/>
          @endif
        </svg>
        <span class="amount">${headline.brief(row.value())}</span>
      </a>
    @endfor
  </div>
</section>
