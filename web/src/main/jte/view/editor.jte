@import dev.procession.ejb.delivery.view.SavedView
@import dev.procession.ejb.delivery.view.ViewPart
@import dev.procession.ejb.user.Role
@import dev.procession.ejb.user.User
@import dev.procession.engine.kpi.Period
@import dev.procession.engine.model.filter.Periods
@import dev.procession.web.filter.FilterBar
@import dev.procession.web.filter.PeriodPicker
@import dev.procession.web.page.Links
@import dev.procession.web.view.ViewLinks
@import dev.procession.web.view.ViewPages
@import dev.procession.web.view.ViewWords
@import java.util.List
@param ViewPages.Edited page
@param User user
!{FilterBar bar = page.bar(); SavedView view = page.view(); ViewLinks links = new ViewLinks(bar.process());}
!{ViewWords words = new ViewWords(bar.model()); boolean shared = view != null && view.content().shared();}
!{String heading = view == null ? "New view" : "Change the view";}
@template.part.frame(title = heading + " · " + bar.model().title(), user = user, content = @`
  <link rel="stylesheet" href="/assets/views.css">
  <nav class="trail" aria-label="Breadcrumb">
    <a href="${Links.dashboard(bar.process())}">${bar.model().title()}</a> / <a href="${links.all()}">Views</a> /
  </nav>
  <h1>${heading}</h1>
  @template.part.filterBar(bar = bar, own = "Each KPI's own")
  <form class="card narrow stack" id="view-form" data-body="json" data-say="The view is saved."
        data-api="${view == null ? "POST /api" + links.all() : "PUT /api" + links.page(view.id())}"
        data-version="${view == null ? null : view.version()}" data-go="${links.all() + "/{id}"}">
    <input type="hidden" name="query" value="${bar.links().query().replaceFirst("^[?]", "")}">
    <label>Name
      <input name="name" value="${view == null ? "" : view.content().name()}" maxlength="100" autocomplete="off"
             required>
    </label>
    <div>
      <p id="view-period">Period: <b>${words.period(bar)}</b></p>
      <p class="quiet parts">
        A period such as “previous week” moves with the calendar. These suit a mail:
        @for(String name : List.of("previous day", "previous week", "last 7 days", "previous month"))
          <a href="${Links.with(PeriodPicker.without(bar.address()), "period", name)}"
            >${Periods.words(Period.parse(name), bar.model().zone())}</a>
        @endfor
      </p>
    </div>
    @if(user.is(Role.EDITOR))
      <fieldset class="stack">
        <legend>Who sees it</legend>
        <label class="tick"><input type="radio" name="shared" value="false" checked="${!shared}">Only you</label>
        <label class="tick">
          <input type="radio" name="shared" value="true" checked="${shared}">All who may see this process
        </label>
      </fieldset>
    @else
      <p class="quiet">Only you see this view. Editors can make views for all.</p>
    @endif
    <fieldset>
      <legend>What it shows, in this order</legend>
      <ol class="view-choices" id="parts">
        @for(ViewPart part : page.chosen())
          @template.view.choice(words, part, true)
        @endfor
        @for(ViewPart part : page.others())
          @template.view.choice(words, part, false)
        @endfor
      </ol>
      <p class="quiet">For a table or a list, choose <i>Add to a view</i> under Explore, Instances or Work queue.</p>
    </fieldset>
    <div class="row">
      <button class="primary">Save the view</button>
      <a class="button" href="${view == null ? links.all() : links.page(view.id())}">Cancel</a>
    </div>
  </form>
  <script type="module" src="/assets/view-editor.js"></script>
`)
