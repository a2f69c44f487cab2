@import dev.procession.ejb.user.User
@import dev.procession.web.filter.FilterBar
@import dev.procession.web.view.ViewFigures
@import dev.procession.web.view.ViewPages
@import dev.procession.web.view.ViewTable
@param ViewPages.Shown page
@param User user
!{ViewFigures figures = page.figures(); FilterBar bar = figures.bar();}
@template.part.frame(title = figures.name() + " · " + bar.model().title(), user = user, content = @`
  <link rel="stylesheet" href="/assets/views.css">
  <div class="heading">
    <h1>${bar.model().title()}</h1>
    <p class="freshness">As of ${figures.freshness().clock()}</p>
  </div>
  @template.part.tabs(bar, "Views")
  <div class="stack" id="view">
    <div class="row view-heading">
      <div>
        <h2>${figures.name()}</h2>
        <p class="quiet">${figures.scope()}</p>
      </div>
      @template.view.buttons(figures.links(), figures.view(), page.mail(), user)
    </div>
    @for(String warning : figures.warnings())
      @template.part.notice(tone = "warning", content = @`${warning}`)
    @endfor
    @if(page.mail() != null && page.mail().failure() != null)
      @template.part.notice(tone = "bad", content = @`<b>Your mail was not delivered.</b> ${page.mail().failure()}`)
    @endif
    @template.part.factsState(bar)
    @if(figures.sections() == null)
      @template.part.retry("#view")
    @else
      <div class="tiles view-parts">
        @for(ViewFigures.Section section : figures.sections())
          @if(section instanceof ViewFigures.OfTile shown)
            @template.part.tile(shown.tile())
          @elseif(section instanceof ViewTable table)
            @template.view.table(table)
          @elseif(section instanceof ViewFigures.Missing missing)
            @template.part.notice(tone = "warning", content = @`<b>${missing.title()} is missing.</b> ${missing.reason()}`)
          @endif
        @endfor
      </div>
    @endif
  </div>
  @template.part.charts()
`)
