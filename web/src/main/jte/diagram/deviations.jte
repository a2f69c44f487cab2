@import dev.procession.ejb.analysis.ConformanceSummary
@import dev.procession.engine.wording.Wording
@import dev.procession.web.diagram.ConformancePage
@import dev.procession.web.diagram.DelayWords
@import dev.procession.web.diagram.DiagramLinks
@import dev.procession.web.map.MapLinks
@import dev.procession.web.page.Links
@param ConformancePage.View page
@param ConformancePage.Figures figures
!{String process = page.bar().process(); String address = page.bar().address(); DiagramLinks links = figures.links();}
!{boolean byTime = page.rank() == ConformancePage.Rank.TIME;}
<div class="table scrolls" id="deviation-table" role="region" aria-label="Deviations" tabindex="0">
  <table>
    <thead>
      <tr>
        <th scope="col">Step</th>
        <th scope="col" class="amount" aria-sort="${byTime ? null : "descending"}">
          <a href="${Links.with(address, "rank", null)}">Instances</a>
        </th>
        <th scope="col" class="amount">Time each</th>
        <th scope="col" class="amount" aria-sort="${byTime ? "descending" : null}">
          <a href="${Links.with(address, "rank", "time")}">Time in all</a>
        </th>
        <th scope="col"><span class="unseen">More</span></th>
      </tr>
    </thead>
    <tbody>
      @for(ConformanceSummary.Item item : figures.items().items())
        !{MapLinks.Target target = links.with(item.kind(), item.activity());}
        <tr>
          <th scope="row"><span class="deviation ${item.kind()}">${Wording.label(item.kind())}</span> ${item.activity()}</th>
          <td class="amount"><a href="${target.instances()}">${Wording.number(item.instances())}</a></td>
          <td class="amount">${DelayWords.of(item.delay())}</td>
          <td class="amount">${DelayWords.of(item.cost())}</td>
          <td class="onward">
            <a href="${links.on(Links.explain(process), target)}">Explain</a>
            <a href="${links.onDiagram(page.bar().model(), item.activity(), target)}">On the diagram</a>
          </td>
        </tr>
      @endfor
    </tbody>
  </table>
</div>
@template.part.pager(address, page.first(), figures.items().next())
<p class="quiet">Times compare the span of these instances with that of the conforming ones.</p>
