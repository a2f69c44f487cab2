@import dev.procession.web.page.Bars
@param Bars bars
<section class="card stack" id="by-age">
  <h2>Backlog by age</h2>
  @template.part.bars(bars)
</section>
