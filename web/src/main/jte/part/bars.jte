@import dev.procession.engine.wording.Wording
@import dev.procession.web.page.Bars
@param Bars bars
<div class="bars">
  @for(Bars.Bar bar : bars.bars())
    !{Bars.Item item = bar.item();}
    <a class="line" href="${item.link()}">
      <span class="name" title="${item.name()}">${bar.label()}</span>
      <svg aria-hidden="true"><rect width="${bar.percent()}%" height="6" rx="3"/></svg>
      <span class="amount">${item.text()}@if(!item.note().isEmpty()) <small>${item.note()}</small>@endif</span>
    </a>
    @if(item.narrowed() != null)
      @template.part.narrow(item.narrowed(), item.name())
    @endif
  @endfor
  @if(bars.others() > 0)
    <p class="more">
      @if(bars.all() == null)
        and ${Wording.number(bars.others())} more
      @else
        <a href="${bars.all()}">and ${Wording.number(bars.others())} more</a>
      @endif
    </p>
  @endif
</div>
