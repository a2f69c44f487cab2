@import dev.procession.ejb.user.User
@import dev.procession.engine.wording.Wording
@import dev.procession.web.kpi.Headline
@import dev.procession.web.page.Links
@import dev.procession.web.process.OverviewPage
@param OverviewPage.View page
@param User user
@template.part.frame(title = "Overview", user = user, section = "Overview", content = @`
  @template.part.live(heading = "Overview", freshness = page.freshness(), content = @`
    @if(page.cards().items().isEmpty())
      @template.part.firstEvent(page.server(), user)
    @else
      <div class="tiles wide">
        @for(OverviewPage.Card card : page.cards().items())
          !{String process = card.model().process(); String all = Links.instances(process);}
          <section class="card tile process ${card.tone()}">
            <h2><a href="${Links.dashboard(process)}">${card.model().title()}</a></h2>
            <dl class="figures">
              <div>
                <dt>Instances</dt><dd><a href="${all}">${Wording.number(card.summary().instances())}</a></dd>
              </div>
              @template.part.running(all, card.summary().running(), card.lacksEnd(), process)
              <div>
                <dt>Started in 24 h</dt><dd><a href="${card.startedLink()}">${Wording.number(card.started())}</a></dd>
              </div>
              @template.part.openAlerts(process, card.openAlerts())
            </dl>
            <dl class="pairs">
              @for(Headline headline : card.withGoals())
                <div>
                  <dt>
                    <a href="${headline.page()}">${headline.kpi().title()}</a>
                    @if(headline.standing().end() != null)
                      <small>Heading for ${headline.words().expected()}</small>
                    @endif
                  </dt>
                  <dd class="row end">
                    <a href="${headline.instances()}">${headline.text()}</a>
                    @if(headline.status() != null)
                      @template.part.badge(headline.tone(), headline.verdict())
                    @elseif(headline.isTooEarly())
                      @template.part.badge("unknown", "Too early to tell")
                    @endif
                  </dd>
                </div>
              @else
                <div><dt>No targets are set</dt><dd></dd></div>
              @endfor
            </dl>
          </section>
        @endfor
      </div>
      @template.part.pager("/", page.first(), page.cards().next())
    @endif
  `)
`)
