@import dev.procession.engine.explain.Contrast
@import dev.procession.engine.explain.Finding
@import dev.procession.engine.model.filter.Fields
@import dev.procession.engine.wording.Wording
@import dev.procession.web.explain.ExplainPage
@param Finding finding
@param ExplainPage.ExplainView page
!{Contrast contrast = finding.contrast(); String words = finding.trait().words(page.bar().model().vocabulary());}
<li>
  <div>
    <h3>
      ${words}
      @if(contrast.with().selected() > 0)
        @template.part.narrow(page.narrowed(finding.trait().parameters()), words)
      @endif
    </h3>
    <div class="shares">
      <span><b>${Finding.percent(contrast.selected(), 0)}</b> of these</span>
      <svg aria-hidden="true"><rect width="${Finding.percent(contrast.selected(), 1)}" height="8" rx="4"/></svg>
      <span><b>${Finding.percent(contrast.others(), 0)}</b> of the others</span>
      <svg class="others" aria-hidden="true"
        ><rect width="${Finding.percent(contrast.others(), 1)}" height="8" rx="4"/></svg>
    </div>
    <p class="quiet">
      @if(!contrast.isCommoner())
        Less common among these.
      @endif
      @if(contrast.with().selected() > 0)
        <a href="${page.instances(finding.trait().parameters())}"
          >${Wording.count(contrast.with().selected(), "instance")}<span class="unseen">: ${words}</span></a>
      @endif
    </p>
  </div>
  @if(finding.rates().size() > 1)
    <div>
      <p class="quiet">Share that is selected, by ${Fields.words(finding.trait().names().get(0))}</p>
      <div class="bars">
        @for(Finding.Rate rate : finding.rates())
          <a class="line" href="${page.instances(rate.parameters())}">
            <span class="name">${rate.value()}</span>
            <svg aria-hidden="true"><rect width="${Finding.percent(rate.share(), 1)}" height="6" rx="3"/></svg>
            <span class="amount"
              >${Finding.percent(rate.share(), 1)} <small>of ${Wording.number(rate.split().total())}</small></span>
          </a>
        @endfor
      </div>
    </div>
  @endif
</li>
