@import dev.procession.ejb.catalog.StoredGeneration
@import dev.procession.web.model.Version
@import dev.procession.web.page.Links
@param String process
@param Version version
@template.part.notice(tone = "warning", content = @`
  <p>${version.warning()}</p>
  @if(version.state() == StoredGeneration.State.SHOWN)
    <p class="row">
      @if(version.fault() != null)
        <a href="${Links.with(Links.instances(process), "status", "parked")}">See the parked instances</a>
      @endif
      @if(!version.misfits().isEmpty())
        <a href="${Links.editor(process)}">See why in the editor</a>
      @endif
    </p>
  @endif
`)
