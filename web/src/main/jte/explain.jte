@import dev.procession.ejb.analysis.explain.Suggestions
@import dev.procession.ejb.user.User
@import dev.procession.engine.explain.Finding
@import dev.procession.engine.explain.Split
@import dev.procession.engine.wording.Wording
@import dev.procession.web.explain.ExplainPage
@import dev.procession.web.filter.FilterBar
@import java.time.Instant
@param ExplainPage.ExplainView page
@param User user
!{FilterBar bar = page.bar(); ExplainPage.Explained explained = page.explained();}
@template.part.frame(title = "Explain · " + bar.model().title(), user = user, content = @`
  <link rel="stylesheet" href="/assets/explain.css">
  <script type="module" src="/assets/map.js"></script>
  <div class="heading">
    <h1>${bar.model().title()}</h1>
    <p class="freshness">As of ${Wording.clock(Instant.now(), bar.model().zone())}</p>
  </div>
  @template.part.tabs(bar, "Explain")
  @template.part.filterBar(bar = bar)
  <div class="stack" id="explanation">
    @template.part.factsState(bar)
    @if(explained == null)
      @template.part.retry("#explanation")
    @elseif(!explained.explanation().all().hasBoth())
      <section class="card stack narrow" id="suggestions">
        <h2>What sets some instances apart from the others?</h2>
        <p>
          @if(bar.counts().all() == 0)
            There are no instances yet.
          @elseif(bar.filter().isEmpty())
            Choose the instances with <b>Add a filter</b>. This page then finds the values, activities, paths and
            people that are more common or less common among them.
          @elseif(bar.counts().chosen() == 0)
            No instance matches the filter. Remove a part of it.
          @else
            The filter leaves no others to compare with. Narrow it with <b>Add a filter</b>.
          @endif
        </p>
        @if(!explained.suggestions().isEmpty())
          <p class="quiet">Or begin with one of these:</p>
          <ul class="suggestions">
            @for(Suggestions.Suggestion suggestion : explained.suggestions())
              <li>
                <a href="${page.address(suggestion)}">${suggestion.words()}</a>
                <span class="quiet amount">${Wording.count(suggestion.instances(), "instance")}</span>
              </li>
            @endfor
          </ul>
        @endif
      </section>
    @else
      !{Split all = explained.explanation().all();}
      <div class="heading">
        <div>
          <h2>
            What sets ${all.selected() == 1 ? "this one" : "these " + Wording.number(all.selected())} apart from the
            other ${all.others() == 1 ? "one" : Wording.number(all.others())}
            @if(!bar.filter().atAnyTime().isEmpty() && !bar.filter().atAnyTime().equals(bar.filter()))
              of the same period
            @elseif(page.namesAPeriodOfAKpi())
              of all times
            @endif
          </h2>
          <p class="quiet">Strongest first. These go together with the selection, and need not be its cause.</p>
        </div>
        @if(!explained.explanation().findings().isEmpty())
          @template.part.csv(page.api(), "The findings")
        @endif
      </div>
      @if(explained.strongest().isEmpty())
        <p class="card empty">
          No value, activity, path or resource differs by more than chance would explain.
          @if(Math.min(all.selected(), all.others()) < 30)
            With so few instances, only a very clear difference would show.
          @endif
        </p>
      @else
        <ol class="card findings" id="findings">
          @for(Finding finding : explained.strongest())
            @template.part.finding(finding, page)
          @endfor
        </ol>
      @endif
      @if(!explained.weaker().isEmpty())
        <details class="weaker">
          <summary>${Wording.count(explained.weaker().size(), "weaker finding")}</summary>
          <ol class="card findings">
            @for(Finding finding : explained.weaker())
              @template.part.finding(finding, page)
            @endfor
          </ol>
        </details>
      @endif
      @if(!explained.lengths().isEmpty())
        <h2>How long they ran <span class="quiet">· more often a consequence than a cause</span></h2>
        <ol class="card findings" id="lengths">
          @for(Finding finding : explained.lengths())
            @template.part.finding(finding, page)
          @endfor
        </ol>
      @endif
      <h2>Where their ways differ</h2>
      <section class="card" id="map-difference" hx-get="${page.difference()}" hx-trigger="load">
        <p class="empty">Drawing the map…</p>
      </section>
    @endif
  </div>
`)
