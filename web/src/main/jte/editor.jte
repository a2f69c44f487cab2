@import dev.procession.ejb.catalog.KpiEditor
@import dev.procession.ejb.user.User
@import dev.procession.engine.kpi.Kpi
@import dev.procession.engine.model.Model
@import dev.procession.web.http.Json
@import dev.procession.web.kpi.EditorPage
@import dev.procession.web.kpi.GoalForm
@import dev.procession.web.page.Links
@param EditorPage.View page
@param User user
!{Model model = page.model(); String api = "/api" + Links.dashboard(model.process()) + "/kpi-edits/";}
!{GoalForm goal = page.before().form();}
!{String fresh = page.brought() == null ? "Add a KPI" : "Keep as a KPI";}
!{String heading = page.name() == null ? fresh : page.kpi() == null ? page.name() : page.kpi().title();}
@template.part.frame(title = heading + " · " + model.title(), user = user, content = @`
  <nav class="trail" aria-label="Breadcrumb"><a href="${Links.dashboard(model.process())}">${model.title()}</a> /</nav>
  <h1>${heading}</h1>
  @for(KpiEditor.Edit edit : page.edits())
    @if(edit.misfit() != null)
      @template.part.notice(tone = "warning", content = @`
        <a href="${Links.with(Links.editor(model.process()), "kpi", edit.name())}">${edit.name()}</a>
        does not fit the present model, and is not in force. ${edit.misfit()}.
      `)
    @endif
  @endfor
  <div class="columns even">
    <form class="card stack" id="editor" data-start="${Json.write(page.start())}"
          data-process="${Links.dashboard(model.process())}" data-version="${page.version()}">
      @if(page.isDeclared())
        <p class="quiet">The model says how this KPI is computed. Its target can be changed here.</p>
      @elseif(page.isStandard())
        <p class="quiet">This is a standard chart. Choose the period that its target is for.</p>
        @template.part.kpiPeriod(model.zone())
      @elseif(page.kept() != null)
        @template.part.keptDefinition(page)
      @else
        @template.part.kpiDefinition(model)
      @endif
      <div class="pair">
        <label>Target <input name="target" value="${goal.target()}" placeholder="5, 250000, 2 days"></label>
        <label>Better is
          <select name="better">
            <option value="higher">Higher</option>
            <option value="lower" selected="${goal.better().equals("lower")}">Lower</option>
          </select>
        </label>
      </div>
      <div class="pair">
        <label>Off target only beyond <input name="limit" value="${goal.limit()}">
          <small>Between the target and this, it is at risk.</small>
        </label>
        <label>Raise an alert
          <select name="alert">
            <option value="">Never</option>
            <option value="bad" selected="${goal.alert().equals("bad")}">When it is off target</option>
            <option value="warning" selected="${goal.alert().equals("warning")}">When it is at risk</option>
          </select>
        </label>
      </div>
      <label class="tick">
        <input type="checkbox" name="hide" checked="${page.isHidden()}"> Hide it from the dashboard and the overview
      </label>
      <div id="overtaken" hidden>
        @template.part.notice(tone = "warning", content = @`
          <p>
            <b>Someone else has changed this KPI since you opened it.</b> Your entries are still here, and not saved.
            <a href="" target="_blank">See it as it is now</a>
          </p>
          <button type="button" name="replace">Replace their change</button>
        `)
      </div>
      <div class="row">
        <button class="primary">Save</button>
        <a class="button" href="${Links.dashboard(model.process())}">Cancel</a>
      </div>
    </form>
    <div class="stack">
      <h2>Preview</h2>
      <div class="stack" id="preview" aria-live="polite"><p class="card empty">Computing …</p></div>
      @if(page.edit() != null)
        !{boolean stays = page.isDeclared() || page.isStandard();}
        !{String what = page.stored("hidden").isEmpty() ? "target" : "setting";}
        !{String undone = page.isDeclared() ? "The model's " + what + " holds again." : "The chart is as it was at first.";}
        !{String undo = page.isDeclared() ? "Go back to the model's " + what : "Reset this chart";}
        <form data-api="DELETE ${api + Links.escaped(page.name())}" data-go="${Links.dashboard(model.process())}"
              data-version="${page.version()}"
              data-say="${stays ? undone : "The KPI is removed."}"
              data-confirm="${stays ? null : "Remove this KPI for everyone?"}">
          <button>${stays ? undo : "Remove this KPI"}</button>
        </form>
      @endif
      @if(!page.hiddenKpis().isEmpty())
        <section class="card stack" id="hidden-kpis">
          <h2>Hidden KPIs</h2>
          <p class="quiet">Formulas and alerts still use them. Choose one to show it again.</p>
          <p class="parts">
            @for(Kpi hidden : page.hiddenKpis())
              <a href="${Links.with(Links.editor(model.process()), "kpi", hidden.name())}">${hidden.title()}</a>
            @endfor
          </p>
        </section>
      @endif
    </div>
  </div>
  @template.part.charts()
  <script type="module" src="/assets/editor.js"></script>
`)
