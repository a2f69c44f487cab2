@import dev.procession.engine.wording.Wording
@import dev.procession.web.explore.Histogram
@param Histogram histogram
@if(histogram.bars().isEmpty())
  <p class="card empty">No instance has this value under this filter and period.</p>
@else
  <section class="card stack" id="picture">
    <h2>${histogram.name()} <span class="quiet">· ${Wording.count(histogram.instances(), "instance")}</span></h2>
    <dl class="figures">
      @for(Histogram.Figure figure : histogram.figures())
        <div><dt>${figure.name()}</dt><dd>${figure.text()}</dd></div>
      @endfor
    </dl>
    <div class="histogram ${histogram.bars().size() > 8 ? "many" : ""}">
      @for(Histogram.Bar bar : histogram.bars())
        !{String words = bar.range() + ": " + Wording.count(bar.instances(), "instance");}
        <a class="${bar.wider() ? "wider" : null}" href="${bar.link()}" title="${words}" aria-label="${words}">
          <small>${bar.instances() == 0 ? "" : Wording.number(bar.instances())}</small>
          <svg aria-hidden="true"><rect y="${100 - bar.height()}%" width="100%" height="${bar.height()}%" rx="2"/></svg>
          <span>${bar.start()}</span>
        </a>
      @endfor
    </div>
    @for(Histogram.Bar bar : histogram.bars())
      @if(bar.wider())
        <p class="legend"><span class="earlier">This bar takes the far-off values, from ${bar.range()}</span></p>
      @endif
    @endfor
  </section>
  <div class="heading" id="table">
    <h2>${Wording.count(histogram.bars().size(), "range")}</h2>
    @template.part.csv(histogram.route(), histogram.name())
  </div>
  <div class="card table scrolls groups" id="rows" role="region" aria-label="${histogram.name()}" tabindex="0">
    <table>
      <thead>
        <tr>
          <th scope="col">${histogram.name()}</th>
          <th scope="col" class="amount">Instances</th>
          <th scope="col" class="amount">Share</th>
          <th scope="col" class="amount">Up to here</th>
          <th scope="col"><span class="unseen">Filter</span></th>
        </tr>
      </thead>
      <tbody>
        @for(Histogram.Bar bar : histogram.bars())
          <tr>
            <th scope="row">${bar.range()}</th>
            <td class="amount"><a href="${bar.link()}">${Wording.number(bar.instances())}</a></td>
            <td class="amount">${Wording.ratio(100 * bar.instances(), histogram.instances())}%</td>
            <td class="amount">${Wording.ratio(100 * bar.upToHere(), histogram.instances())}%</td>
            <td>@template.part.narrow(bar.narrowed(), bar.range())</td>
          </tr>
        @endfor
      </tbody>
    </table>
  </div>
@endif
