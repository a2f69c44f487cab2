@import dev.procession.ejb.catalog.StoredGeneration
@import dev.procession.ejb.user.User
@import dev.procession.engine.wording.Wording
@import dev.procession.web.model.ModelsPage
@import dev.procession.web.model.Version
@import dev.procession.web.page.Freshness
@import dev.procession.web.page.Links
@param ModelsPage.View page
@param User user
@template.part.frame(title = "Models", user = user, section = "Operations", content = @`
  @template.part.live(heading = "Operations", freshness = Freshness.of(page.status()), controls = @`
    @template.part.operationTabs("Models")
    <form class="card row upload" data-api="POST /api/models" data-body="model"
          data-say="It is deployed as version {version}.">
      <label>A model in YAML <input type="file" name="model" accept=".yaml,.yml" required></label>
      <button class="primary">Deploy</button>
    </form>
    @template.part.diagramUpload(process = page.alone() ? page.processes().items().get(0).process() : null,
        known = page.names())
  `, content = @`
    @for(ModelsPage.ProcessVersions each : page.processes().items())
      !{String api = "/api" + Links.dashboard(each.process());}
      !{boolean isFirstPage = page.first() || !page.alone();}
      !{String own = Links.with("/operations/models", "process", each.process());}
      <div class="heading">
        <h2><a href="${Links.dashboard(each.process())}">${each.process()}</a></h2>
        <div class="row">
          <a href="${Links.dashboard(each.process())}/diagram">See its diagram</a>
          <a href="${Links.with("/operations/delete", "process", each.process())}">Delete this process…</a>
        </div>
      </div>
      <ul class="card entries">
        @if(isFirstPage && each.lacksYaml())
          <li>
            <div class="quiet">It has no model${each.versions().items().isEmpty() ? "" : " in YAML"}.</div>
            <a class="button" href="${api}/draft" download="${each.process()}.yaml">Draft one from its events</a>
          </li>
        @endif
        @for(Version version : each.versions().items())
          <li>
            <div>
              @if(version.hasModel())
                <a href="${api}/versions/${version.version()}/model" download="${each.process()}.yaml"
                >Version ${version.version()}</a>
              @else
                <b>Version ${version.version()}</b>
              @endif
              <p class="quiet">${version.deployedBy() == null ? "" : version.deployedBy() + " · "}${
                  Wording.time(version.deployed())}</p>
              !{boolean isNewest = isFirstPage && version.equals(each.versions().items().get(0));}
              @template.part.versionDiagram(each.process(), version, isNewest ? each.tag() : null)
              @if(version.warning() != null)
                @template.part.versionWarning(each.process(), version)
              @endif
            </div>
            @if(version.state() == StoredGeneration.State.BUILDING)
              <progress value="${version.built()}" max="${version.instances()}" aria-label="Computed"></progress>
              @template.part.badge("running",
                  Wording.number(version.built()) + " of " + Wording.number(version.instances()))
            @elseif(version.state() == StoredGeneration.State.SHOWN)
              @template.part.badge(tone = version.warning() == null ? "good" : "warning", text = "In force")
            @else
              @template.part.action(api = "POST " + api + "/versions/" + version.version() + "/deploy",
                  text = "Deploy again", version = each.tag(), go = isFirstPage ? null : own,
                  say = "Version " + version.version() + " is deployed again, as version {version}.")
            @endif
          </li>
        @endfor
      </ul>
      @if(page.alone())
        @template.part.pager(own, page.first(), each.versions().next())
      @elseif(each.versions().next() != null)
        <div class="row end">
          <a class="button" href="${Links.with(own, "cursor", each.versions().next())}">Older versions</a>
        </div>
      @endif
    @endfor
    @if(!page.alone())
      @template.part.pager("/operations/models", page.first(), page.processes().next())
    @endif
  `)
`)
