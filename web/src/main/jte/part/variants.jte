@import dev.procession.ejb.analysis.TimedVariant
@import dev.procession.ejb.store.Page
@import dev.procession.engine.wording.Wording
@import dev.procession.web.map.MapLinks
@param Page<TimedVariant> variants
@param MapLinks links
@param boolean first
<aside class="card stack" id="variants">
  <div class="legend">
    <h2>Variants <span class="quiet">· commonest first</span></h2>
    @template.part.csv(links.api("variants"), "The variants")
  </div>
  @for(TimedVariant variant : variants.items())
    !{MapLinks.Target target = links.variant(variant.id()); String count = Wording.count(variant.instances(), "instance");}
    <div class="variant">
      <p>
        <a href="${target.instances()}">${count}</a>
        @template.part.narrow(target.narrowed(), "the variant with " + count)
        <span class="quiet">${Wording.percent(variant.instances(), links.bar().counts().chosen())}</span>
      </p>
      <p class="quiet">
        Span: median ${Wording.duration(variant.span().median())}, average ${Wording.duration(variant.span().avg())}
      </p>
      <ol>
        @for(String activity : variant.activities().stream().limit(24).toList())
          <li>${activity}</li>
        @endfor
        @if(variant.activities().size() > 24)
          <li>and more</li>
        @endif
      </ol>
    </div>
  @endfor
  @template.part.pager(address = links.bar().address(), first = first, next = variants.next(), place = "variants")
</aside>
